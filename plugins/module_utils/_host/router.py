"""The router of one copy: a network namespace between the copy's inside and outside bridges.

It plays the original's gateway, with the same address and MAC. It serves DHCP, gives each node its outside address,
and passes whatever else is sent to the gateway on to the host.
"""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path

from .._basics import deadline, process
from .._basics.addressing import Reservation, bridge_name, mac_for
from .._basics.errors import Failure
from .services import Service

_START_SECONDS = 20


def service_of(cluster: str) -> Service:
    return Service(f"ocplab-router-{cluster}")


@dataclass(frozen=True)
class CopyRouter:
    """`outside_addresses` has each node's outside address, by the node's own address."""

    cluster: str
    domain: str
    inside: IPv4Network
    inside6: IPv6Network | None
    outside: IPv4Network
    reservations: Sequence[Reservation]
    outside_addresses: Mapping[str, str]

    @property
    def namespace(self) -> str:
        return f"ocplab-{self.cluster}"

    @property
    def inside_bridge(self) -> str:
        return bridge_name(self.outside).replace("virbr", "virbi")

    @property
    def _bridges(self) -> dict[str, str]:
        """The bridge of each of the router's two veth devices on the host."""
        outside = bridge_name(self.outside)
        return {outside.replace("virbr", "vethi"): self.inside_bridge, outside.replace("virbr", "vetho"): outside}

    def _rules(self) -> str:
        inwards = ", ".join(f"{outside} : {own}" for own, outside in self.outside_addresses.items())
        outwards = ", ".join(f"{own} : {outside}" for own, outside in self.outside_addresses.items())
        return f"""table ip router {{
    chain prerouting {{
        type nat hook prerouting priority dstnat;
        udp dport 67 accept
        ip daddr {self.inside[1]} dnat to {self.outside[1]}
        dnat to ip daddr map {{ {inwards} }}
    }}
    chain postrouting {{
        type nat hook postrouting priority srcnat;
        oifname "outside" snat to ip saddr map {{ {outwards} }}
        # A node that calls an outside address has to get its answer through the router.
        oifname "inside" ip saddr {self.inside} ct status dnat masquerade
    }}
    chain forward {{
        type filter hook forward priority filter;
        oifname "outside" ip saddr != {{ {", ".join(self.outside_addresses)} }} drop
    }}
}}
"""

    def _dhcp_options(self) -> list[str]:
        options = [
            f"--domain={self.domain}",
            f"--dhcp-range={self.inside[1]},static,{self.inside.netmask}",
            f"--dhcp-option=option:dns-server,{self.inside[1]}",
        ]
        if self.inside6:
            options += [f"--dhcp-range={self.inside6[1]},static,64", "--enable-ra"]
        for each in self.reservations:
            client = (
                f"id:{each.attributes['id']},[{each.address}]" if ":" in each.address else f"{each.mac},{each.address}"
            )
            options.append(f"--dhcp-host={client},{each.name}")
        return options

    def _inside_script(self) -> str:
        commands = [f"link set {device} up" for device in ("lo", "inside", "outside")]
        commands.append(f"address add {self.inside[1]}/{self.inside.prefixlen} dev inside")
        if self.inside6:
            commands.append(f"address add {self.inside6[1]}/64 dev inside nodad")
        for address in self.outside_addresses.values():
            commands.append(f"address add {address}/{self.outside.prefixlen} dev outside")
        commands.append(f"route add default via {self.outside[1]}")
        dnsmasq = ["dnsmasq", "--keep-in-foreground", "--conf-file=/dev/null", "--pid-file=", "--leasefile-ro"]
        dnsmasq += ["--port=0", "--interface=inside", "--dhcp-authoritative", *self._dhcp_options()]
        lines = [
            "set -e",
            "echo 1 >/proc/sys/net/ipv4/ip_forward",
            "for device in all inside; do echo 0 >/proc/sys/net/ipv4/conf/$device/send_redirects; done",
            "nft -f rules",
            "ip -batch - <<END",
            *commands,
            "END",
            f"exec {shlex.join(dnsmasq)}",
        ]
        return "\n".join(lines) + "\n"

    @property
    def scripts(self) -> dict[str, str]:
        """The files of the router's service. With fixed MACs, neither side has to find a new router again."""
        (to_inside, inside), (to_outside, outside) = self._bridges.items()
        name = self.namespace
        run = f"""[ ! -e /run/netns/{name} ] || sh undo
set -e
until [ -d /sys/class/net/{inside} ] && [ -d /sys/class/net/{outside} ]; do sleep 2; done
ip -batch - <<END
netns add {name}
link add {to_inside} up master {inside} type veth peer name inside address {mac_for(self.inside[1])} netns {name}
link add {to_outside} up master {outside} type veth peer name outside address {mac_for(self.outside[2])} netns {name}
END
exec ip netns exec {name} sh inside
"""
        undo = f"ip link delete {to_inside}\nip link delete {to_outside}\nip netns delete {name}\n"
        return {"run": run, "inside": self._inside_script(), "rules": self._rules(), "undo": undo}

    def _is_connected(self) -> bool:
        """A restart of a network takes the router off its bridge."""
        return all(Path("/sys/class/net", bridge, "brif", veth).exists() for veth, bridge in self._bridges.items())

    def is_right(self) -> bool:
        return service_of(self.cluster).is_current(self.scripts) and self._is_connected()

    def start(self) -> None:
        def serves_dhcp() -> bool:
            return bool(process.attempt(["ss", "-N", self.namespace, "-Hlnu", "sport = :67"]).stdout)

        service = service_of(self.cluster)
        service.restart(f"The router of ocplab copy {self.cluster}", self.scripts)
        if not deadline.poll(lambda: self._is_connected() and serves_dhcp(), _START_SECONDS, pause=0.05):
            raise Failure(f"The router of {self.cluster}", "it does not start", f"See {service.log}, and run again.")
