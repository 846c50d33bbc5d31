"""What preflight looks at, and what it reports."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree import ElementTree as ET

from ..._basics.bindings import libvirt
from ..._basics.errors import Failure
from ..._virt import domains, networks


class Problem(NamedTuple):
    check: str
    found: str
    needed: str
    remedy: str

    @classmethod
    def of(cls, check: str, failure: Failure, needed: str) -> Problem:
        return cls(check, f"{failure.subject}: {failure.cause}", needed, failure.remedy)


@dataclass(frozen=True)
class Virt:
    """What libvirt has. It is empty on a host that has no libvirt yet."""

    domains: dict[str, domains.Domain] = field(default_factory=dict)
    networks: dict[str, networks.Network] = field(default_factory=dict)
    version: int = 0
    qemu_user: tuple[int, int] = (65534, 65534)

    @classmethod
    def survey(cls, connection: libvirt.virConnect) -> Virt:
        label = ET.fromstring(connection.getCapabilities()).findtext("host/secmodel[model='dac']/baselabel")
        user, group = map(int, label.split(":")) if label else cls.qemu_user
        return cls(domains.survey(connection), networks.survey(connection), connection.getLibVersion(), (user, group))
