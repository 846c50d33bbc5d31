"""The variables for a cluster on the LAN."""

import pytest
from ansible_collections.ocplab.libvirt.plugins.module_utils._basics.errors import Failure
from support.variables import clean, planned

ROUTED = {"network": " Routed", "subnet": "10.20.1.0/26"}


@pytest.mark.parametrize(
    ("given", "ports"),
    [
        (443, ["443"]),
        ("6443, 22/TCP 80", ["22", "80", "6443"]),
        (["8000-8080", 8080, "8070:8090"], ["8000-8090"]),
        ("[]", []),
    ],
)
def test_ports_as_people_type_them(given, ports):
    assert clean("open_ports", given) == ports


@pytest.mark.parametrize("given", [0, 65536, "90-80", "53/udp", "22 } accept"])
def test_what_is_no_tcp_port_is_refused(given):
    with pytest.raises(Failure, match="must be a TCP port"):
        clean("open_ports", given)


def test_a_public_domain_gets_the_address_and_keeps_it():
    stored = planned(name="lab-1", base_domain="SSLIP.io.", **ROUTED)
    assert stored.plan.domain == "lab-1.10-20-1-11.sslip.io"
    assert planned(stored, name="lab-1", base_domain="sslip.io", **ROUTED).plan == stored.plan


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"base_domain": "nip.io"}, "needs one address"),
        ({"base_domain": "nip.io", "masters": 3, **ROUTED}, "needs one address"),
        ({"network": "routed"}, "a routed network has no default"),
        ({"dual_stack": True, **ROUTED}, "a routed network has only IPv4"),
    ],
)
def test_refusals(variables, words):
    with pytest.raises(Failure, match=words):
        planned(**variables)
