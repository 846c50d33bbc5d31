"""Removing a list of things without harming what else uses them."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from .._basics import files
from .._basics.errors import Failure, from_os_error
from .._virt import domains, network_restart, networks, usage
from .._virt.connection import blame
from .step import Step

T = TypeVar("T")


@dataclass
class Removal:
    """Goes on past each failure, and keeps the list of what is left."""

    step: Step
    left: list[str] = field(default_factory=list)

    @contextlib.contextmanager
    def trying(self, what: str) -> Iterator[None]:
        try:
            with blame(what):
                yield
        except (Failure, OSError) as error:
            self.left.append(f"{what} ({(from_os_error(error) if isinstance(error, OSError) else error).cause})")

    def remove(self, what: str, how: Callable[[T], object], thing: T) -> None:
        if self.step.will(f"- {what}"):
            with self.trying(what):
                how(thing)

    def remove_domains(self, ours: list[domains.Domain]) -> None:
        for domain in ours:
            self.remove(f"domain {domain.name}", domains.remove, domain.handle)

    def remove_files(self, paths: list[Path], used: usage.Usage) -> None:
        for path in paths:
            if users := [each for each in used.of(path) if not any(each == f"volume {other}" for other in paths)]:
                self.left.append(f"{path} ({users[0]} needs it)")
            else:
                self.remove(str(path), files.remove, path)

    def spare_if_shared(self, network: networks.Network, ours: list[domains.Domain]) -> None:
        guests = {
            each.name() for each, _ in network_restart.attached(network.handle.connect(), network.name, network.bridge)
        }
        if strangers := sorted(guests - {each.name for each in ours}):
            self.left.append(f"network {network.name} (domain {', '.join(strangers)} is running on it)")

    def remove_network(self, network: networks.Network) -> None:
        self.remove(f"network {network.name}", networks.remove, network.handle)

    def fail_if_left(self, subject: str) -> None:
        if self.left:
            raise Failure(
                subject,
                f"these are left: {'; '.join(self.left)}",
                "Deal with those, and run destroy again.",
                left=self.left,
            )
