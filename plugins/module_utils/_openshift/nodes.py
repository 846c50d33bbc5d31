"""The machines that a cluster is expected to have."""

from __future__ import annotations

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .._basics import values
from .._basics.errors import Failure
from .._basics.values import Address


def moment(stamp: str | None) -> float:
    """Return a Kubernetes timestamp as seconds since 1970; 0 if there is none."""
    return datetime.datetime.fromisoformat(f"{stamp[:19]}+00:00").timestamp() if stamp else 0.0


@dataclass(frozen=True)
class Expected:
    """`started` is when the machine was last switched on: what its Node said before then counts for nothing."""

    name: str
    addresses: frozenset[Address] = frozenset()
    domain: str | None = None
    started: float = 0.0
    aliases: frozenset[str] = frozenset()

    @property
    def names(self) -> set[str]:
        """A DHCP name may reach a node short or qualified."""
        short = self.name.partition(".")[0]
        return {self.name, short, *self.aliases, *([f"{short}.{self.domain}"] if self.domain else [])}


def parse_nodes(given: object, name: str, domain: str | None = None) -> list[Expected]:
    if not isinstance(given, list) or not all(isinstance(each, Mapping) and each.get("name") for each in given):
        raise Failure(
            name, "it is not a list of nodes", "Write it like [{name: worker-0, addresses: [192.168.126.51]}]."
        )
    return [
        Expected(
            values.dns_name(each["name"], name),
            frozenset(values.items(each.get("addresses") or [], f"{name}, {each['name']}", values.address)),
            domain,
        )
        for each in given
    ]


def from_machines(machines: Sequence[Mapping[str, Any]], domain: str | None) -> list[Expected]:
    """Read the Machine objects of a cluster that made its own machines."""
    found = []
    for machine in machines:
        status = machine.get("status") or {}
        listed = [
            (each["type"], each["address"].lower()) for each in status.get("addresses") or [] if each.get("address")
        ]
        name = (status.get("nodeRef") or {}).get("name") or machine["metadata"]["name"]
        addresses = frozenset(values.address(text, name) for kind, text in listed if kind.endswith("IP"))
        aliases = frozenset(text for kind, text in listed if not kind.endswith("IP"))
        if not machine["metadata"].get("deletionTimestamp"):
            found.append(Expected(name, addresses, domain, aliases=aliases))
    return found
