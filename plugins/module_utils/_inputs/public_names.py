"""Base domains under sslip.io and nip.io. Those services answer each name with the address that the name has in it."""

from __future__ import annotations

import dataclasses
import re
from ipaddress import IPv4Network

from .._basics.errors import Failure
from .._host import hardware
from .._model import addresses
from .._model.variables import ROUTED, Settings

SERVICES = ("sslip.io", "nip.io")


def service_of(base_domain: str) -> str:
    """Return a base domain as the user may have given it, without the address."""
    match = re.fullmatch(r"\d+-\d+-\d+-\d+\.(.*)", base_domain)
    return match[1] if match and match[1] in SERVICES else base_domain


def _single_address(settings: Settings) -> str:
    """Return the one address at which other machines reach both the API and the routes."""
    if settings.expose and (address := hardware.outward_address(4)):
        return address
    if settings.network == ROUTED and settings.subnet and settings.masters == 1:
        return str(IPv4Network(settings.subnet)[addresses.FIRST_ADDRESS["master"]])
    cause = f"{settings.base_domain} needs one address at which other machines reach both the API and the routes"
    remedy = "Set ocplab_expose=true. With one master, ocplab_network=routed with an ocplab_subnet works too."
    if settings.expose:
        remedy = "This host has no such address. Connect it to the LAN, or choose another base domain."
    raise Failure("ocplab_base_domain", cause, remedy)


def with_address(settings: Settings) -> Settings:
    """Put the reachable address in front of a service's domain.

    The address has hyphens. With dots, the services would take the 1 of a name such as lab-1 for a part of the address.
    """
    if settings.base_domain not in SERVICES:
        return settings
    label = _single_address(settings).replace(".", "-")
    return dataclasses.replace(settings, base_domain=f"{label}.{settings.base_domain}")
