"""An office LAN for the lab host: a switch, a router with a DHCP server, and a laptop. Each is a namespace."""

import contextlib
import subprocess

from .tools import sh

UPLINK, HOST, ROUTER, LAPTOP = "office0", "10.20.0.5", "10.20.0.1", "10.20.0.9"


def at(machine, *command, **options):
    return sh("ip", "netns", "exec", machine, *command, **options)


def reaches(address, port, machine="laptop"):
    return (
        at(machine, "bash", "-c", f"timeout 3 bash -c 'exec 3<>/dev/tcp/{address}/{port}' && echo yes", check=False)
        == "yes"
    )


def answers_arp(address):
    at("laptop", "ip", "neighbour", "flush", "all")
    reaches(address, 9)
    return "lladdr" in at("laptop", "ip", "neighbour", "show", address)


def connect_uplink():
    sh("ip", "link", "set", UPLINK, "up")
    sh("ip", "route", "replace", "default", "via", ROUTER)


@contextlib.contextmanager
def lan():
    for name in ("router", "laptop"):
        sh("ip", "netns", "add", name)
    sh("ip", "link", "add", UPLINK, "type", "veth", "peer", "name", "to-host", "netns", "router")
    sh("ip", "address", "add", f"{HOST}/22", "dev", UPLINK)
    switch = f"""link set lo up
        link add switch up type bridge
        link set to-host up master switch
        link add to-laptop up master switch type veth peer name eth0 netns laptop
        address add {ROUTER}/22 dev switch
    """
    sh("ip", "-n", "router", "-batch", "-", stdin=switch)
    at("router", "sysctl", "-w", "net.ipv4.ip_forward=1")
    laptop = f"link set lo up\nlink set eth0 up\naddress add {LAPTOP}/22 dev eth0\nroute add default via {ROUTER}\n"
    sh("ip", "-n", "laptop", "-batch", "-", stdin=laptop)
    connect_uplink()
    options = [
        "--conf-file=/dev/null",
        "--port=0",
        "--dhcp-range=10.20.0.10,10.20.0.50",
        "--leasefile-ro",
        "--pid-file=",
    ]
    server = subprocess.Popen(["ip", "netns", "exec", "router", "dnsmasq", "--keep-in-foreground", *options])
    try:
        yield
    finally:
        server.kill()
        server.wait()
        sh("ip", "link", "delete", UPLINK)
        for name in ("router", "laptop"):
            sh("ip", "netns", "delete", name)


def use_hosts_file(text):
    """Give the laptop this hosts file, and no DNS server."""
    sh("mkdir", "-p", "/etc/netns/laptop")
    sh("tee", "/etc/netns/laptop/hosts", stdin=text)
