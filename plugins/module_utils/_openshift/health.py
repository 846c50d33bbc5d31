"""One look at a cluster, and what it still lacks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .nodes import Expected, moment
from .oc import Item, Oc, condition, name_of

_KINDS = (
    "clusterversions.config.openshift.io,clusteroperators.config.openshift.io,nodes,certificatesigningrequests,pods"
)
# Every cluster has these operators, unless the capability beside one is switched off.
_CORE_OPERATORS = {
    "authentication": None,
    "console": "Console",
    "dns": None,
    "ingress": "Ingress",
    "kube-apiserver": None,
    "machine-config": None,
    "network": None,
}
_ROUTER_LABEL = "ingresscontroller.operator.openshift.io/deployment-ingresscontroller"


def _holds(item: Item, **wanted: str) -> bool:
    return all(condition(item, kind).get("status") == status for kind, status in wanted.items())


@dataclass(frozen=True)
class View:
    items: Sequence[Item]

    @classmethod
    def take(cls, oc: Oc, seconds: int = 10) -> View:
        return cls(oc.items(_KINDS, "--namespace=openshift-ingress", seconds=seconds))

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items if item["kind"] == kind]

    @property
    def version(self) -> Item:
        return next(iter(self.of_kind("ClusterVersion")), {})

    @property
    def version_is_done(self) -> bool:
        history = self.version.get("status", {}).get("history") or [{}]
        return history[0].get("state") == "Completed" and _holds(
            self.version, Available="True", Progressing="False", Failing="False"
        )

    @property
    def outstanding_operators(self) -> list[str]:
        """Return those that are not healthy, or not there yet."""
        capabilities = self.version.get("status", {}).get("capabilities", {})
        disabled = set(capabilities.get("knownCapabilities", ())) - set(capabilities.get("enabledCapabilities", ()))
        operators: dict[str, Item] = {name: {} for name, needs in _CORE_OPERATORS.items() if needs not in disabled}
        operators.update({name_of(item): item for item in self.of_kind("ClusterOperator")})
        return sorted(
            name
            for name, item in operators.items()
            if not _holds(item, Available="True", Progressing="False", Degraded="False")
        )

    def node(self, expected: Expected) -> Item | None:
        return next((item for item in self.of_kind("Node") if name_of(item) in expected.names), None)

    def unready(self, nodes: Sequence[Expected]) -> list[str]:
        """Return the nodes that are missing, not Ready, or Ready only by a report from before their start."""

        def is_ready(expected: Expected) -> bool:
            ready = condition(self.node(expected) or {}, "Ready")
            return ready.get("status") == "True" and moment(ready.get("lastHeartbeatTime")) >= expected.started

        return [each.name for each in nodes if not is_ready(each)]

    @property
    def router_addresses(self) -> list[str]:
        """Return the nodes on which a pod of the default router is ready."""
        pods = [pod for pod in self.of_kind("Pod") if pod["metadata"].get("labels", {}).get(_ROUTER_LABEL) == "default"]
        serving = [pod for pod in pods if _holds(pod, Ready="True") and not pod["metadata"].get("deletionTimestamp")]
        return sorted({pod["status"]["hostIP"] for pod in serving if pod["status"].get("hostIP")})

    def is_healthy(self, nodes: Sequence[Expected]) -> bool:
        return self.version_is_done and not self.outstanding_operators and not self.unready(nodes)

    def describe(self, nodes: Sequence[Expected]) -> str:
        unready, operators = self.unready(nodes), self.outstanding_operators
        parts = [
            f"nodes Ready {len(nodes) - len(unready)}/{len(nodes)}" + (f" (not {_some(unready)})" if unready else "")
        ]
        if operators:
            parts.append(f"operators outstanding: {_some(operators)}")
        elif not self.version_is_done:
            parts.append(condition(self.version, "Progressing").get("message") or "the ClusterVersion is not complete")
        else:
            parts.append("all operators healthy")
        return "; ".join(parts)


def _some(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")
