"""The Redfish BMC of a cluster's spare machines: its service, the rules that fence it, and the owner's files."""

from __future__ import annotations

import inspect
import json
import secrets
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from .._basics import deadline, files, process
from .._basics.changes import Change, alter, create, unreported
from .._basics.errors import Failure
from .._host import certificates, nft
from .._host.services import Service
from .._model import pools
from .._model.plan import BMC_PORT, Plan
from .._openshift import metal3
from .._store import state_files
from .._store.deletion import Deleter
from .observed import Observed
from .owned import OwnedResources

USER = "admin"
_START_SECONDS = 20


def _service(cluster: str) -> Service:
    return Service(f"ocplab-bmc-{cluster}")


def _table(cluster: str) -> str:
    return f"ocplab_bmc-{cluster}"


def _chains(plan: Plan) -> list[nft.Chain]:
    """Only the cluster's own network and root reach the port."""
    to_bmc = f"ip daddr {plan.network.host_address} tcp dport {BMC_PORT}"
    return [
        nft.Chain("inet", "input", [f'{to_bmc} iifname != {{ "{plan.network.bridge}", "lo" }} reject with tcp reset']),
        nft.Chain("inet", "output", [f"{to_bmc} meta skuid != 0 reject with tcp reset"]),
    ]


def _program(plan: Plan) -> dict[str, str]:
    """Return the service's files, except for its login and its certificate."""
    # Only a cluster with spares pays for loading this.
    from .._host import redfish_service

    config = {
        "address": plan.network.host_address,
        "port": BMC_PORT,
        "user": USER,
        "cluster_id": plan.id,
        "media": {plan.vm_name(spare): str(plan.first_boot_file(spare)) for spare in plan.spares},
    }
    return {
        "run": f"exec {shlex.quote(sys.executable)} -I redfish_service.py\n",
        "redfish_service.py": inspect.getsource(redfish_service),
        "config.json": json.dumps(config, indent=1),
    }


def _login(plan: Plan) -> dict[str, str]:
    """Return the password, the certificate and its key, by their files. They last as long as the service does."""
    found = {name: files.read(_service(plan.name).folder / name) for name in ("password", "tls.crt", "tls.key")}
    if all(found.values()):
        return found
    pair = certificates.issue(f"BMC of {plan.name}"[:64], address=plan.network.host_address)
    return {"password": secrets.token_hex(16), "tls.crt": pair.certificate, "tls.key": pair.key}


def _start(plan: Plan) -> None:
    def listens() -> bool:
        return bool(process.attempt(["ss", "-Hltn", f"src {plan.network.host_address}:{BMC_PORT}"]).stdout)

    service = _service(plan.name)
    service.restart(f"The Redfish BMC of ocplab cluster {plan.name}", {**_program(plan), **_login(plan)})
    if not deadline.poll(listens, _START_SECONDS, pause=0.05):
        remedy = f"See {service.log}. Another program may have port {BMC_PORT}."
        raise Failure(f"The BMC of {plan.name}", "it does not start", remedy)


def _owners_files(plan: Plan) -> dict[Path, str]:
    folder, by_name = _service(plan.name).folder, pools.of(plan.settings)
    password = files.read(folder / "password")
    hosts = []
    for spare in plan.spares:
        namespace = by_name[spare.pool].cluster or metal3.DEFAULT_NAMESPACE
        hosts.append(metal3.BareMetalHost(spare.name, namespace, spare.mac, plan.firmware(spare), plan.bmc_url(spare)))
    manifests = f"{state_files.BMC_HEADING}\n{metal3.manifests(hosts, USER, password)}"
    texts = (manifests, password, files.read(folder / "tls.crt"))
    return {plan.folder / name: text for name, text in zip(state_files.BMC_FILES, texts)}


def _publish(plan: Plan) -> None:
    for path, text in _owners_files(plan).items():
        files.write(path, text, owner=plan.owner)


def _removal(plan: Plan) -> Iterator[Change]:
    if _service(plan.name).folder.exists():
        paths = state_files.own_paths(plan.folder, reversed(state_files.BMC_FILES))
        yield unreported(lambda: Deleter().files(paths))
        yield from nft.removal(_table(plan.name))
        yield from _service(plan.name).removal()


def changes(observed: Observed) -> Iterator[Change]:
    plan = observed.plan
    if not plan.spares:
        yield from _removal(plan)
        return
    for name in state_files.BMC_FILES:
        if state_files.is_the_users(plan.folder, name):
            raise Failure(str(plan.folder / name), "it is not the collection's file", "Move it away, and run again.")
    yield from nft.changes(_table(plan.name), f"port {BMC_PORT}: closed to all but root and the nodes", _chains(plan))
    is_current = _service(plan.name).is_current(_program(plan))
    if not is_current:
        yield alter(f"the BMC of {', '.join(spare.name for spare in plan.spares)}", lambda: _start(plan))
    if not is_current or any(files.read(path) != text for path, text in _owners_files(plan).items()):
        yield create(str(plan.folder / state_files.BMC_FILES[0]), lambda: _publish(plan))


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """The BMC goes before the machines, so that no client starts one again. Its media go with the disks."""
    deleter.undo("the BMC", _service(owned.name).removal)
    deleter.undo("the BMC's rules", lambda: nft.removal(_table(owned.name)))
