"""Put right the clock of a guest that was saved or paused. It has missed that time, and chrony only slews it."""

from __future__ import annotations

import time
from collections.abc import Mapping
from functools import partial

from .._basics.changes import alter
from .._basics.values import format_duration
from .._model.plan import Node
from .._run.step import Step
from .._store import access
from .._virt.domains import Domain

_MAX_ERROR = 10


def put_right(step: Step, vms: Mapping[str, Domain]) -> None:
    """`vms` are the cluster's domains by node name."""
    for node in step.plan.own_nodes:
        if node.name not in vms or not vms[node.name].was_interrupted:
            continue
        asked = time.time()
        told = access.ssh(step.plan, node, "date", "+%s").stdout.strip()
        if told.isdigit() and asked - _MAX_ERROR < int(told) < time.time() + _MAX_ERROR:
            continue
        if told.isdigit():
            error = format_duration(abs(asked - int(told)))
            step.executor.apply(alter(f"the clock of {node.name}: it was {error} off", partial(_set, step, node)))
        else:
            _warn(step, node)


def _warn(step: Step, node: Node) -> None:
    remedy = "If it is behind, run stop and then start."
    step.executor.warn(f"{node.name} was paused or saved, and its clock could not be set over SSH. {remedy}")


def _set(step: Step, node: Node) -> None:
    if access.ssh(step.plan, node, "sudo", "date", "-s", f"@{round(time.time())}").returncode:
        _warn(step, node)
