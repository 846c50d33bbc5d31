"""The files and kernel arguments that a node needs from its first boot, beside those that the cluster gives it."""

from __future__ import annotations

from .._basics.version import host_architecture
from .._model.plan import Node, Plan
from .._openshift.ignition import File

# With a link-local address the connection is up at once, so a network without DHCP does not hold up the boot.
_EXTRA_NIC = """[connection]
id=ocplab-nic-{number}
type=ethernet

[ethernet]
mac-address={mac}

[hostname]
from-dhcp=false
from-dns-lookup=false

[ipv4]
method=auto
dhcp-timeout=2147483647
never-default=true
ignore-auto-dns=true

[ipv6]
method=link-local
"""
_DHCPV6_BY_MAC = """[connection]
ipv6.dhcp-duid=ll
ipv6.dhcp-iaid=mac
"""


def of_bootstrap_system(plan: Plan) -> list[File]:
    """Return what makes the bootstrap VM or the live system ask for its IPv6 address as an installed node does."""
    if not plan.settings.dual_stack:
        return []
    return [File("/etc/NetworkManager/conf.d/ocplab-ipv6.conf", _DHCPV6_BY_MAC)]


def of(plan: Plan, node: Node) -> list[File]:
    """Return a node's files. They keep its extra NICs from taking its address, its default route or its DNS."""
    if node.role == "bootstrap":
        return of_bootstrap_system(plan)
    if not node.extra_nics:
        return []
    found = [File("/etc/default/nodeip-configuration", f"NODEIP_HINT={plan.network.gateway}\n")]
    for number, nic in enumerate(node.extra_nics, 1):
        path = f"/etc/NetworkManager/system-connections/ocplab-nic-{number}.nmconnection"
        found.append(File(path, _EXTRA_NIC.format(number=number, mac=nic.mac), 0o600))
    return found


def kernel_arguments() -> list[str]:
    """Return what a node that boots in place needs on its command line. Only QEMU's image has a serial console."""
    if host_architecture() == "aarch64":
        return ["console=ttyAMA0"]
    return ["console=ttyS0"]
