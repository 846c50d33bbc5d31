"""Start the bootstrapping machine afresh if its pull of the node image has died.

All of bootstrap waits for node-image-pull.service, which systemd never restarts. Its script cannot run twice on one
system, so the machine gets a fresh system. It has served nothing yet, so nothing is lost.
"""

from __future__ import annotations

from .._basics.errors import Failure
from .._model.plan import Node
from .._resources import node_disks, node_domains
from .._resources.observed import Observed
from .._run.step import Step
from .._store import access
from .._store.deletion import Deleter
from .._virt import domains
from .._virt.connection import connect

_UNIT = "node-image-pull.service"
_CHECK_SECONDS = 15
_MAX_TRIES = 3


def _has_died(step: Step, node: Node) -> bool:
    if step.waited - step.kept.get("pull_checked", 0) < _CHECK_SECONDS:
        return False
    step.kept["pull_checked"] = step.waited
    return not access.ssh(step.plan, node, "systemctl", "is-failed", "--quiet", _UNIT).returncode


def _start_afresh(step: Step, node: Node) -> None:
    with connect() as connection:
        domains.power_off(access.vms(connection, step.plan)[node.name].handle)
    # A live system keeps nothing, but the bootstrap VM has the half-pulled image on its disk.
    if node.role == "bootstrap":
        step.record.history.started.pop(node.disk_name, None)
        Deleter(step.executor).files([step.plan.system_disk(node)])
    with connect() as connection:
        observed = Observed.take(connection, step.record, step.executor.warn)
        observed.nodes = [node]
        step.executor.apply(*node_disks.changes(observed), *node_domains.changes(observed))


def retry_if_dead(step: Step) -> None:
    node = step.record.bootstrapping_node
    if not node or not _has_died(step, node):
        return
    tries = step.kept.get("pull_tries", 1)
    if tries >= _MAX_TRIES:
        journal = f"ssh -F {step.plan.auth / 'ssh_config'} {node.name} journalctl -u {_UNIT}"
        remedy = f"`{journal}` shows why. Correct that and run create again, which starts the pull afresh."
        raise Failure(
            f"Node {node.name}", f"its pull of the node image has failed {tries} times", remedy, diagnose=True
        )
    step.kept["pull_tries"] = tries + 1
    step.notices.append(
        f"{node.name} has failed to pull the node image. It starts afresh, for try {tries + 1} of {_MAX_TRIES}."
    )
    _start_afresh(step, node)
