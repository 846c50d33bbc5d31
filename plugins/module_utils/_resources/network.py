"""The definition of a cluster's libvirt network. Its tag leads to all of the cluster's other resources."""

from __future__ import annotations

from collections.abc import Iterator
from xml.etree import ElementTree as ET

from .._basics.bindings import libvirt
from .._basics.changes import Change, create
from .._basics.errors import Failure
from .._host import resolver
from .._model.plan import Plan
from .._network import kinds
from .._store.deletion import Deleter
from .._virt import dns_plan, networks
from .._virt.connection import wrap_errors
from .._virt.ownership import tag_of
from .observed import Observed
from .owned import OwnedResources


def _define(connection: libvirt.virConnect, plan: Plan) -> None:
    network = plan.network
    forward = kinds.of(network).forward(network)
    register = resolver.libvirt_registers(connection.getLibVersion()) and not plan.is_copy
    subnet6 = None if plan.is_copy else network.subnet6
    # Without no-hosts, dnsmasq would also serve the host's /etc/hosts, with its copy of the cluster's names.
    options = dns_plan.with_zone(["no-hosts"], f"apps.{plan.domain}")
    definition = networks.definition(
        network.name,
        plan.tag,
        plan.domain,
        network.host_subnet,
        subnet6,
        forward,
        dnsmasq_options=options,
        register=register,
    )
    with wrap_errors(f"Network {network.name}"):
        connection.networkDefineXML(definition)


def changes(observed: Observed) -> Iterator[Change]:
    plan = observed.plan
    if not observed.network:
        subnets = ", ".join(map(str, plan.network.host_subnets))
        yield create(f"network {plan.network.name}, {subnets}", lambda: _define(observed.hypervisor, plan))
        return
    tag = tag_of(ET.fromstring(observed.network.XMLDesc()))
    if not tag or tag.id != plan.id:
        raise Failure(f"Network {plan.network.name}", "it is not this cluster's", "Rename or remove it, and run again.")


def delete(owned: OwnedResources, deleter: Deleter) -> None:
    """The network stays while anything else is left, so that another run finds what is left."""
    deleter.fail_if_left(owned.subject)
    for network in owned.networks:
        deleter.network_or_pool(f"network {network.name}", network.handle)
