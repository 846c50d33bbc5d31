"""The SSH keys on the nodes of a running cluster. No node reboots for a change of its keys."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..._basics.errors import Failure
from ..._host.ssh_keys import without_comments
from ..._openshift import ignition, rollouts
from ..._openshift.editor import Editor
from ..._openshift.oc import Item, Oc, name_of
from .editing import AddOnEditor

_LEDGER = "ssh_keys"
_CONFIGS = "machineconfigs.machineconfiguration.openshift.io"
ROLES = ("master", "worker")


def _users_in(config: Item) -> list[Item]:
    users: list[Item] = config["spec"].get("config", {}).get("passwd", {}).get("users", [])
    return users


def _keys_in(config: Item) -> list[str]:
    """The installer puts all of its keys into one entry."""
    return "\n".join(entry for user in _users_in(config) for entry in user.get("sshAuthorizedKeys", [])).splitlines()


def edit_keys(editor: Editor, role: str, wanted: Sequence[str], going: set[str]) -> None:
    def set_keys(config: Item) -> None:
        present = _keys_in(config)
        staying = [key for key in present if not without_comments([key]) & going]
        missing = [key for key in wanted if not without_comments([key]) & without_comments(present)]
        if missing or staying != present:
            users = config["spec"]["config"].setdefault("passwd", {}).setdefault("users", [{"name": "core"}])
            users[0]["sshAuthorizedKeys"] = [*staying, *missing]

    # This is the installer's own config, unless the cluster was installed with no key.
    if wanted or editor.oc.find(_CONFIGS, f"99-{role}-ssh"):
        editor.edit(_CONFIGS, f"99-{role}-ssh", set_keys, new=ignition.machine_config("ssh", role), show=_keys_in)


def apply(editor: AddOnEditor, keys: Sequence[str] | None, to_remove: Sequence[str] | None) -> None:
    going = without_comments(to_remove or [])
    if going & without_comments([editor.own_key]):
        cause = "it has the cluster's own key, with which the collection reaches the nodes"
        raise Failure("ocplab_remove_ssh_keys", cause, "Leave that key out.")
    wanted = [key for key in keys or [] if not without_comments([key]) & going]
    if editor.is_exclusive:
        ours = editor.ledger.get(_LEDGER) | without_comments(editor.recorded.ssh_keys or [])
        going |= ours - without_comments([*wanted, editor.own_key])
    editor.ledger.add(_LEDGER, *without_comments(wanted))
    for role in ROLES:
        edit_keys(editor, role, wanted, going)
    editor.ledger.drop(_LEDGER, *going)


def _all_keys(configs: Iterable[Item]) -> set[str]:
    return without_comments(key for config in configs for key in _keys_in(config))


def still_missing(oc: Oc, _keys: Sequence[str] | None, _to_remove: Sequence[str] | None) -> str | None:
    """Compare the keys in the config that all of a pool's nodes have with the keys in that config's sources."""
    configs = {name_of(item): item for item in oc.items(_CONFIGS, seconds=30)}
    for pool in oc.items(rollouts.POOLS):
        latest = pool["spec"].get("configuration", {})
        sources = [configs[source["name"]] for source in latest.get("source", []) if source["name"] in configs]
        # Every pool but the masters' takes the workers' configs.
        if ours := configs.get("99-master-ssh" if name_of(pool) == "master" else "99-worker-ssh"):
            sources.append(ours)
        current = configs.get(pool.get("status", {}).get("configuration", {}).get("name"))
        if not current or _all_keys([current]) != _all_keys(sources):
            return rollouts.pool_still_updating(pool) or "the machine config operator has not taken up the SSH keys yet"
    return None
