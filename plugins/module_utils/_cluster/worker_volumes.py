"""The local volumes that would be lost together with a worker."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence

from .._basics.errors import Failure
from .._model.plan import Node, Plan
from .._openshift import volumes
from .._openshift.oc import ApiFailure, Item, Oc
from .._run.step import Step
from .._store import access


def host_names(step: Step, nodes: Sequence[Node]) -> list[str]:
    return [name for expected in access.expected(step.record, nodes) for name in sorted(expected.names)]


def volumes_on(step: Step, oc: Oc, nodes: Sequence[Node]) -> list[Item]:
    return volumes.held_by(oc, host_names(step, nodes))


def refuse_to_lose(held: Sequence[Item], nodes: Sequence[Node], other_way: str = "") -> None:
    """Fail if these volumes would go with these workers."""
    if held:
        cause = f"the local volumes of these claims would be lost: {', '.join(map(volumes.claim_of, held))}"
        remedy = (
            f"Nothing was deleted. {other_way}Move the data and delete the claims, or set ocplab_discard_volumes=true."
        )
        raise Failure(f"Node {', '.join(node.name for node in nodes)}", cause, remedy)


def refuse_plan_that_loses_volumes(step: Step, plan: Plan) -> None:
    """Look before the plan is stored. If the cluster is off, the drain looks once it runs."""
    held = []
    with contextlib.suppress(ApiFailure):
        held = volumes_on(step, access.oc(step.plan), plan.workers_to_remove)
    refuse_to_lose(held, plan.workers_to_remove)
