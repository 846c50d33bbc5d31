"""When a spare machine may lose its power or its disks. That depends on whether anyone has written to them."""

from __future__ import annotations

from collections.abc import Mapping

from .._basics.errors import Failure
from .._model.plan import Node, Plan
from .._run.step import Step
from .._virt import disks, domains

# A spare may have no system that knows the power button.
_MAX_SHUTDOWN = 300


def _is_written(plan: Plan, spare: Node) -> bool:
    return any(path.exists() and disks.has_data(path) for path in plan.disk_paths(spare))


def cut_power_if_deaf(step: Step, spares: Mapping[Node, domains.Domain]) -> None:
    """A spare with empty disks has nothing to lose. Any other spare first gets time to shut down."""
    waited = step.waited - step.kept.setdefault("spares_asked", step.waited)
    for spare, vm in spares.items():
        if not _is_written(step.plan, spare):
            domains.power_off(vm.handle)
        elif waited > min(_MAX_SHUTDOWN, step.timeout / 2):
            domains.power_off(vm.handle)
            step.executor.warn(f"The spare {vm.name} has ignored its power button, so its power was cut.")


def refuse_to_lose_data(plan: Plan) -> None:
    """Fail if this plan, which is not stored yet, would delete a spare that has been written to."""
    for node in plan.to_remove:
        if node.is_spare and _is_written(plan, node):
            remedy = "Nothing was deleted. Give the former count, or set ocplab_discard_volumes=true."
            raise Failure(f"Spare {plan.vm_name(node)}", "its disk has been written to, and would be lost", remedy)


def to_delete(step: Step) -> list[Node]:
    """Return the unwanted spares that may go. One may have been written to since the plan was stored."""
    found = []
    for spare in (node for node in step.plan.to_remove if node.is_spare):
        if step.options.get("discard_volumes") or not _is_written(step.plan, spare):
            found.append(spare)
        else:
            step.executor.warn(
                f"The spare {step.plan.vm_name(spare)} stays, since its disk has been written to. "
                "Run create with the former count, or with ocplab_discard_volumes=true."
            )
    return found
