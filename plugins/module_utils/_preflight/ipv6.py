"""Whether the host can run a dual-stack cluster, and what that does to its own IPv6."""

from __future__ import annotations

from collections.abc import Iterator

from .._host import ipv6
from .facts import Caution, Facts, Problem


def check(facts: Facts) -> Iterator[Problem]:
    if facts.proposal.settings.dual_stack and not ipv6.is_in_kernel():
        remedy = "Take ipv6.disable=1 off the kernel's command line and reboot, or leave ocplab_dual_stack out."
        yield Problem("ipv6", "the host's kernel has IPv6 switched off", "IPv6, for ocplab_dual_stack", remedy)


def cautions(facts: Facts) -> Iterator[Caution]:
    existing = facts.proposal.existing
    if not facts.proposal.settings.dual_stack or facts.proposal.is_copy or (existing and existing.history.booted):
        return
    if ipv6.is_disabled():
        yield Caution("The host has IPv6 switched off (disable_ipv6). The nodes get it, but it ends at the host.")
    if uplinks := ipv6.uplinks_at_risk():
        yield Caution(
            f"IPv6 forwarding would end the router advertisements and the default route of {', '.join(uplinks)}. "
            "So accept_ra becomes 2 there, until the last dual-stack cluster is destroyed."
        )
