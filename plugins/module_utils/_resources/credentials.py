"""What a cluster's owner gets in auth/: the kubeconfig, the CA, the password, an SSH key, the list of nodes, and oc."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from .._basics import files
from .._basics.changes import Change, Executor, create, remove, unreported
from .._host import hardware
from .._model import pools
from .._model.plan import Node, Plan
from .._model.variables import ROUTED
from .._openshift import kubeconfigs, routes, trust
from .._store import access, format_1, state_files
from .._store.deletion import Deleter
from .observed import Observed
from .owned import OwnedResources


def ssh_config(plan: Plan, key_path: str) -> str:
    """Return a config for `ssh -F`. A node that is made again has a new host key, so none is remembered."""
    key = key_path.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    lines = [state_files.SSH_CONFIG_HEADING]
    for node in (*plan.own_nodes, *plan.workers_to_remove):
        lines += [
            f"Host {node.name} {node.name}.{plan.domain} {node.reachable_at}",
            f"  HostName {node.reachable_at}",
            "  User core",
            f'  IdentityFile "{key}"',
            "  IdentitiesOnly yes",
            "  BatchMode yes",
            "  StrictHostKeyChecking no",
            "  UserKnownHostsFile /dev/null",
            "  LogLevel error",
        ]
    return "\n".join(lines) + "\n"


def owners_kubeconfig(plan: Plan) -> str:
    """Return the collection's kubeconfig. For a copy it names a master's address, since the API's name is shared."""
    text = files.read(plan.assets / "auth/kubeconfig")
    if plan.is_copy:
        return kubeconfigs.with_address(text, plan.with_role("master")[0].reachable_at)
    return text


def _node_list(plan: Plan) -> str:
    """Return what the inventory plugin reads, as one line. The record itself is only for root."""
    nodes = [node_facts(plan, node) for node in plan.members]
    key = str(plan.auth / "ssh-key")
    spares = [spare_facts(plan, spare) for spare in plan.spares]
    listed = {"format": 1, "name": plan.name, "domain": plan.domain, "ssh_key": key, "nodes": nodes, "spares": spares}
    return json.dumps(listed) + "\n"


def _hosts_lines(plan: Plan) -> str:
    """Return what another machine needs in its hosts file, or "" if no other machine can reach the cluster.

    A name has every node that may serve it. A client tries the next address if a node refuses the connection.
    """
    if plan.settings.expose:
        versions = (4, 6) if plan.settings.dual_stack else (4,)
        api = apps = list(filter(None, map(hardware.outward_address, versions)))
    elif plan.settings.network == ROUTED:
        api = apps = [node.reachable_at for node in plan.with_role("master")]
        if plan.settings.masters > 1:
            by_name = pools.of(plan.settings)
            apps = [*(node.reachable_at for node in plan.members if by_name[node.pool].takes_routers), *api]
    else:
        return ""
    lines = [f"{address} api.{plan.domain}" for address in api]
    lines += [f"{address} {label}.apps.{plan.domain}" for label in routes.STANDARD for address in apps]
    return "\n".join([state_files.HOSTS_HEADING, *lines, ""])


def _link(link: Path, target: Path) -> None:
    link.unlink(missing_ok=True)
    link.symlink_to(target)


def _make_folder(plan: Plan) -> None:
    files.make_directory(plan.auth, 0o700)
    os.chown(plan.auth, *plan.owner)


def _missing_files(plan: Plan, *, new_kubeconfig: bool) -> Iterator[Change]:
    def write(path: Path, content: str | bytes) -> Change:
        return create(str(path), partial(files.write, path, content, owner=plan.owner))

    kubeconfig = plan.assets / "auth/kubeconfig"
    for source in (kubeconfig, plan.assets / "auth/kubeadmin-password", plan.folder / state_files.SSH_KEY):
        if not (plan.auth / source.name).exists() or (new_kubeconfig and source == kubeconfig):
            yield write(
                plan.auth / source.name, owners_kubeconfig(plan) if source == kubeconfig else source.read_bytes()
            )
    authorities = f"{state_files.CA_HEADING}\n{trust.of_kubeconfig(kubeconfig)}"
    texts = {
        "ssh_config": ssh_config(plan, str(plan.auth / "ssh-key")),
        "nodes.json": _node_list(plan),
        "ca.crt": authorities,
        "hosts": _hosts_lines(plan),
    }
    for name, text in texts.items():
        path = plan.auth / name
        if files.read(path) != text and not state_files.is_the_users(plan.folder, f"auth/{name}"):
            yield write(path, text) if text else remove(str(path), partial(Deleter().files, [path]))
    yield from oc_link_changes(plan)


def oc_link_changes(plan: Plan) -> Iterator[Change]:
    """List the change that points auth/oc at the release's oc. A program or a link of the user's own stays."""
    link = plan.auth / "oc"
    if not state_files.is_the_users(plan.folder, "auth/oc") and not (link.is_symlink() and link.readlink() == plan.oc):
        yield create(str(link), partial(_link, link, plan.oc))


def changes_for(plan: Plan, *, new_kubeconfig: bool = False) -> list[Change]:
    """List the files that the owner lacks. The owner may alter the kubeconfig."""
    found = list(_missing_files(plan, new_kubeconfig=new_kubeconfig))
    return [unreported(lambda: _make_folder(plan)), *found] if found else []


def publish(plan: Plan, *, new_kubeconfig: bool = False) -> None:
    """Write those files, as a part of a change that has a line of its own."""
    Executor().apply(*changes_for(plan, new_kubeconfig=new_kubeconfig))


def changes(observed: Observed) -> list[Change]:
    """Until a VM has booted, the files are written with the Ignition configs."""
    return changes_for(observed.plan) if observed.record.history.booted else []


def _delete_state(deleter: Deleter, folder: Path, cluster_ids: set[str]) -> list[Path]:
    """Return what else is in the directory. The record goes last, so that a killed run can find the rest."""
    deleter.scratch(folder / state_files.SCRATCH)
    paths = state_files.own_paths(folder, state_files.ALL_BUT_THE_RECORD)
    if not deleter.files([*paths, *format_1.leftovers(folder, cluster_ids)]):
        return []
    others = set()
    for name in state_files.DIRECTORIES:
        others.update(deleter.directory_if_empty(folder / name))
    deleter.files([folder / state_files.RECORD, folder / state_files.SECRETS])
    others.update(deleter.directory_if_empty(folder))
    # A directory of ours that holds someone's file is not worth a line of its own.
    return sorted(others - {path.parent for path in others})


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """Delete the whole state directory. It stays while anything else is left, since the record leads to the rest."""
    deleter.fail_if_left(owned.subject)
    for folder in owned.state_folders:
        owned.other_files += _delete_state(deleter, folder, owned.ids)
    if not owned.state_folders:
        # A run was killed before it wrote the record, or a destroy was killed just after it deleted the record.
        folder = owned.named_state_folder
        deleter.files([folder / state_files.RECORD, folder / state_files.SECRETS])
        deleter.directory_if_empty(folder)


def trust_current_certificates(plan: Plan) -> bool:
    """Add the CAs that the cluster uses now to both kubeconfigs. Return whether any was new."""
    oc = access.oc(plan)
    trusted = trust.certificates_in(trust.of_kubeconfig(oc.kubeconfig))
    new = "".join(pem for pem in trust.of_cluster(oc) if pem not in trusted)
    if new:
        for path in (plan.auth / "kubeconfig", oc.kubeconfig):
            Executor().apply(*kubeconfigs.authority_changes(oc, path, plan.domain, new))
    return bool(new)


def node_facts(plan: Plan, node: Node) -> dict[str, Any]:
    """Return a node as users see it. Its `disks` and `nics` are the extra ones."""
    disks = []
    for number, disk in enumerate(node.disks[1:], 1):
        disks.append({"path": f"/dev/disk/by-id/wwn-0x{node.wwn(number)}", "size_bytes": disk.size})
    return {
        "name": node.name,
        "role": node.role,
        "pool": node.pool,
        "address": node.reachable_at,
        "own_address": node.address,
        "address6": plan.network.address6(node),
        "labels": pools.of(plan.settings)[node.pool].labels,
        "disks": disks,
        "nics": [{"network": nic.network, "bridge": nic.bridge, "mac": nic.mac} for nic in node.extra_nics],
    }


def spare_facts(plan: Plan, spare: Node) -> dict[str, Any]:
    cluster = pools.of(plan.settings)[spare.pool].cluster or None
    return {**node_facts(plan, spare), "mac": spare.mac, "bmc_url": plan.bmc_url(spare), "cluster": cluster}
