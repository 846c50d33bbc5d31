"""A routed network before any node has booted: what preflight finds on the LAN, and what the host answers there."""

import re

import pytest
from support import office
from support.playbooks import footprint
from support.steps import LAB, step, switched_off_cluster
from support.tools import sh, until

BLOCK = "10.20.1.0/26"


@pytest.fixture(scope="module", autouse=True)
def lan():
    with office.lan():
        yield


def problems(subnet, **variables):
    found = step("preflight_info", network="routed", subnet=subnet, **LAB, **variables)["problems"]
    return " ".join(f"{each['found']}. {each['remedy']}" for each in found)


def test_a_block_with_a_machine_in_it_is_refused_and_the_machine_is_named():
    found = problems("10.20.0.0/26")
    for words in (
        f"{office.HOST}, which is this host",
        f"{office.ROUTER}, which is the host's gateway",
        f"{office.LAPTOP} (",
    ):
        assert words in found
    assert "overlaps the host's route 10.20.0.0/22" in problems("10.20.0.0/22")


def test_a_missing_route_is_found_and_the_printed_route_cures_it():
    command = re.search(r"`(ip route add .*?)`", problems("10.30.0.0/24"))[1]
    assert command == f"ip route add 10.30.0.0/24 via {office.HOST}"
    office.at("router", *command.split())
    assert problems("10.30.0.0/24") == ""
    office.at("router", "sysctl", "-w", "net.ipv4.icmp_echo_ignore_all=1")
    assert problems("10.30.0.0/24") == ""


def test_the_host_answers_only_for_its_nodes_also_after_the_uplink_was_down():
    before = footprint()
    switched_off_cluster(network="routed", subnet=BLOCK, method="in-place")
    assert [office.answers_arp(f"10.20.1.{place}") for place in (11, 12, 1)] == [True, False, False]
    assert step("cluster_plan", check=True)["changes"] == ["~ domain lab-master-0: started"]

    sh("ip", "link", "set", office.UPLINK, "down")
    office.connect_uplink()
    until(lambda: office.answers_arp("10.20.1.11"), 10)

    office.at("laptop", "ip", "route", "add", "10.20.1.1", "via", office.HOST)
    asked = office.at("laptop", "dig", "@10.20.1.1", "+time=1", "+tries=1", "api.lab.ocplab.test", check=False)
    assert "no servers could be reached" in asked
    step("cluster_teardown", name="lab")
    assert footprint() == before
