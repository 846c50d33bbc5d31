"""What preflight's checks look at, and what they report."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from .._basics.cluster_tag import ClusterTag
from .._basics.errors import Failure
from .._basics.release import Release
from .._inputs.proposal import Proposal
from .._model import pools
from .._store import grants
from .._store.grants import Grant
from .._virt import domains, networks


class Problem(NamedTuple):
    """Something that would stop an install. `can_skip` says whether naming `check` in ocplab_skip_checks helps."""

    check: str
    found: str
    needed: str
    remedy: str
    can_skip: bool = True

    @classmethod
    def of(cls, check: str, failure: Failure, needed: str) -> Problem:
        return cls(check, failure.statement, needed, failure.remedy)

    @classmethod
    def of_input(cls, failure: Failure, check: str = "input") -> Problem:
        """Return a refused variable as a problem. The refusal itself says what is allowed."""
        return cls(check, failure.statement, "", failure.remedy, can_skip=False)


class Caution(NamedTuple):
    """Something that a check warns of. The install goes on."""

    text: str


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
        user, group = cls.qemu_user
        if label:
            user, group = map(int, label.split(":"))
        return cls(domains.survey(connection), networks.survey(connection), connection.getLibVersion(), (user, group))


@dataclass(frozen=True)
class Facts:
    """A proposed cluster and the host that it would be on. A cluster's own VMs never count against it.

    `dry_run_grants` are those of the clusters that the same dry run has planned on this host. They have no record.
    """

    proposal: Proposal
    virt: Virt
    release: Release | None = None
    dry_run_grants: Sequence[Grant] = ()

    @functools.cached_property
    def grants(self) -> list[Grant]:
        """What the host's other clusters have been granted."""
        name = self.proposal.name
        recorded = grants.of_others(name, self.proposal.state_dir, self.virt.domains, self.virt.networks.values())
        latest = {grant.cluster: grant for grant in (*recorded, *self.dry_run_grants)}
        return [grant for grant in latest.values() if grant.cluster != name]

    def is_own(self, owner: ClusterTag | None) -> bool:
        existing = self.proposal.existing
        return bool(existing and owner and owner.id == existing.plan.id)

    def domain_of(self, machine: pools.Machine) -> domains.Domain | None:
        return self.virt.domains.get(f"{self.proposal.name}-{machine.name}")

    @property
    def to_create(self) -> list[pools.Machine]:
        return [machine for machine in self.proposal.machines if not self.domain_of(machine)] * self.proposal.count

    @property
    def to_start(self) -> list[pools.Machine]:
        found = []
        for machine in self.proposal.machines:
            domain = self.domain_of(machine)
            # A spare counts once, when it is made. After that it is off unless someone powers it on.
            if not domain or not (domain.active or machine.role == pools.SPARE):
                found.append(machine)
        return found * self.proposal.count
