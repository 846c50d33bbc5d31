"""The plan: all that a cluster should be, and where its files are. It holds no secret."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network, IPv6Network
from pathlib import Path

from .._basics import addressing
from .._basics.cache_paths import Cache
from .._basics.cluster_tag import ClusterTag
from .._basics.release import Release
from .._basics.users import User
from .._basics.version import host_architecture
from .pools import SPARE
from .variables import IN_PLACE, ROUTED, AddOns, Settings

BMC_PORT = 8623


def network_name(cluster: str) -> str:
    return f"ocplab-{cluster}"


def inside_network_name(outside_network: str) -> str:
    """No cluster's name has an underscore, so this is no other cluster's network."""
    return f"{outside_network}_inside"


def default_firmware() -> str:
    if host_architecture() == "aarch64":
        return "uefi"
    return "bios"


def disks_folder(storage_dir: str | Path, cluster: str) -> Path:
    return Path(storage_dir, "clusters", cluster)


@dataclass(frozen=True)
class Disk:
    """A node's disk. `name` is the file name without `.qcow2`. It gets a number if a snapshot holds that file.

    A restored disk is an overlay on the image in the cache whose SHA-256 is `base`.
    """

    name: str
    size: int
    base: str | None = None


@dataclass(frozen=True)
class Nic:
    """A node's NIC, on a libvirt network or on a bridge of the host. Only the first NIC has an `address`.

    In a copy, `outside` is the address at which the host reaches that NIC.
    """

    network: str | None
    mac: str
    address: str = ""
    bridge: str | None = None
    outside: str = ""


@dataclass(frozen=True)
class Node:
    """One VM. Its first disk holds the system, and its first NIC is on the cluster's network.

    `devices` are the addresses of the host's PCI devices that it gets. Only a spare has its own `firmware`.
    """

    name: str
    role: str
    pool: str
    vcpus: int
    memory: int
    disks: tuple[Disk, ...]
    nics: tuple[Nic, ...]
    devices: tuple[str, ...] = ()
    firmware: str = ""

    @property
    def is_spare(self) -> bool:
        return self.role == SPARE

    @property
    def address(self) -> str:
        return self.nics[0].address

    @property
    def reachable_at(self) -> str:
        """The node's address as the host knows it."""
        return self.nics[0].outside or self.address

    @property
    def mac(self) -> str:
        return self.nics[0].mac

    @property
    def disk_name(self) -> str:
        """Tells this node from an earlier or later one of the same name."""
        return self.disks[0].name

    @property
    def extra_nics(self) -> tuple[Nic, ...]:
        return self.nics[1:]

    def wwn(self, number: int) -> str:
        """Return the id of an extra disk. It follows from the address, so it is known before the install."""
        return f"{self.mac.replace(':', '')}{number:04x}"


@dataclass(frozen=True)
class NetworkPlan:
    """The names and addresses of a cluster's own network.

    A copy has two networks, with a router between them. The inside network has the nodes and the original's `subnet`.
    The other network has the `outside` subnet and the DNS server. `name` and `bridge` are those of that other network.
    """

    name: str
    subnet: IPv4Network
    domain: str
    subnet6: IPv6Network | None = None
    kind: str = "nat"
    outside: IPv4Network | None = None

    @property
    def subnets(self) -> list[IPv4Network | IPv6Network]:
        if self.subnet6:
            return [self.subnet, self.subnet6]
        return [self.subnet]

    @property
    def gateway(self) -> str:
        """The nodes' router and DNS server."""
        return str(self.subnet[1])

    @property
    def host_subnet(self) -> IPv4Network:
        """The IPv4 subnet in which the host reaches the nodes."""
        return self.outside or self.subnet

    @property
    def host_subnets(self) -> list[IPv4Network | IPv6Network]:
        """All subnets that the cluster takes up on the host."""
        return [self.outside] if self.outside else self.subnets

    @property
    def host_address(self) -> str:
        """The host's address on the bridge, where the DNS server listens."""
        return str(self.host_subnet[1])

    @property
    def bridge(self) -> str:
        return addressing.bridge_name(self.host_subnet)

    @property
    def nodes_network(self) -> str:
        """The name of the network that the nodes are on."""
        return inside_network_name(self.name) if self.outside else self.name

    def address6(self, node: Node) -> str | None:
        """Return a node's IPv6 address, which ends in the same digits as its place in the IPv4 subnet."""
        if not self.subnet6:
            return None
        place = int(IPv4Address(node.address)) - int(self.subnet.network_address)
        return str(self.subnet6[int(str(place), 16)])

    def addresses(self, nodes: Iterable[Node]) -> list[str]:
        return [address for node in nodes for address in (node.address, self.address6(node)) if address]

    def reservations(self, nodes: Iterable[Node]) -> list[addressing.Reservation]:
        return [
            addressing.Reservation(node.mac, node.name, address) for node in nodes for address in self.addresses([node])
        ]


@dataclass(frozen=True)
class Plan:
    """All that one cluster should be.

    `name` is the cluster's name on the host, for its directories, domains and lock. `dns_name` is the first label of
    its DNS domain, which its certificates fix.
    `nodes` should exist now. `to_remove` are nodes that still exist and are no longer wanted. `kept_for_snapshots` are
    nodes that are gone, but whose disks a snapshot or someone's VM still needs.
    `release` is the release that is or will be installed, and `running` is where `upgrade` has since taken the cluster.
    `addons` are the add-ons that have taken effect, without their secrets. See `addon_values.for_the_plan`.
    Only a copy has an `outside_subnet`. After `expires_at`, `reap` destroys the cluster.
    """

    name: str
    dns_name: str
    id: str
    created: float
    owner: User
    state_dir: str
    settings: Settings
    release: Release
    nodes: tuple[Node, ...] = ()
    to_remove: tuple[Node, ...] = ()
    kept_for_snapshots: tuple[Node, ...] = ()
    running: Release | None = None
    addons: AddOns = field(default_factory=AddOns)
    # For a restored cluster: the SHA-256 of its archive's manifest, and the tools' places in the cache by release.
    archive: str | None = None
    archived_tools: dict[str, str] = field(default_factory=dict)
    outside_subnet: str | None = None
    expires_at: float | None = None

    @property
    def is_copy(self) -> bool:
        return bool(self.outside_subnet)

    @property
    def current(self) -> Release:
        return self.running or self.release

    @property
    def ssh_keys(self) -> list[str]:
        """The user's keys that the nodes have now. The settings have the keys of the install."""
        return self.settings.ssh_keys if self.addons.ssh_keys is None else self.addons.ssh_keys

    @property
    def domain(self) -> str:
        return f"{self.dns_name}.{self.settings.base_domain}"

    @property
    def network(self) -> NetworkPlan:
        settings = self.settings
        return NetworkPlan(
            network_name(self.name),
            IPv4Network(str(settings.subnet)),
            self.domain,
            IPv6Network(settings.subnet6) if settings.subnet6 else None,
            settings.network,
            IPv4Network(self.outside_subnet) if self.outside_subnet else None,
        )

    def reachable(self, addresses: Iterable[str]) -> list[str]:
        """Return these addresses of nodes as the host knows them."""
        known = {node.address: node.reachable_at for node in (*self.nodes, *self.to_remove)}
        return [known.get(address, address) for address in addresses]

    @property
    def is_on_lan(self) -> bool:
        """Whether other machines can reach the cluster."""
        return self.settings.expose or self.settings.network == ROUTED

    @property
    def tag(self) -> ClusterTag:
        """The tag on the cluster's domains, network and disks."""
        return ClusterTag(self.name, self.id, self.state_dir, self.settings.storage_dir)

    def with_role(self, *roles: str) -> list[Node]:
        return [node for node in self.nodes if node.role in roles]

    @property
    def members(self) -> list[Node]:
        """The nodes of the finished cluster."""
        return self.with_role("master", "worker")

    @property
    def spares(self) -> list[Node]:
        return self.with_role(SPARE)

    @property
    def own_nodes(self) -> list[Node]:
        """The machines that have to run for the cluster: all but the spares."""
        return self.with_role("bootstrap", "master", "worker")

    @property
    def lasting_machines(self) -> list[Node]:
        """The machines that a snapshot holds."""
        return [*self.members, *self.spares]

    @property
    def all_nodes(self) -> tuple[Node, ...]:
        """Every node that has, or is about to have, files."""
        return (*self.nodes, *self.to_remove, *self.kept_for_snapshots)

    @property
    def workers_to_remove(self) -> list[Node]:
        return [node for node in self.to_remove if node.role == "worker"]

    def boots_in_place(self, node: Node) -> bool:
        """Tell whether a node installs itself from a live ISO."""
        return node.role == "master" and self.settings.method == IN_PLACE

    def is_on_boot_image(self, node: Node) -> bool:
        return not self.boots_in_place(node) and not node.disks[0].base and not node.is_spare

    def firmware(self, node: Node) -> str:
        # aarch64 has only the one, and the bootstrap VM needs no other.
        if node.role == "bootstrap" or host_architecture() == "aarch64":
            return default_firmware()
        return node.firmware or self.settings.firmware or default_firmware()

    def bmc_url(self, spare: Node) -> str:
        return f"https://{self.network.host_address}:{BMC_PORT}/redfish/v1/Systems/{self.vm_name(spare)}"

    def has_tpm(self, node: Node) -> bool:
        return self.settings.tpm and node.role in ("master", "worker")

    def has_firmware_state(self, node: Node) -> bool:
        return self.firmware(node) != "bios" or self.has_tpm(node)

    def vm_name(self, node: Node) -> str:
        return f"{self.name}-{node.name}"

    @property
    def folder(self) -> Path:
        return Path(self.state_dir, self.name)

    @property
    def assets(self) -> Path:
        """The installer's directory. Its kubeconfig is the collection's own, which no `oc login` alters."""
        return self.folder / "install"

    @property
    def auth(self) -> Path:
        """The directory with the user's copies of the credentials."""
        return self.folder / "auth"

    @property
    def disks_folder(self) -> Path:
        return disks_folder(self.settings.storage_dir, self.name)

    def disk_paths(self, node: Node) -> list[Path]:
        return [self.disks_folder / f"{disk.name}.qcow2" for disk in node.disks]

    def system_disk(self, node: Node) -> Path:
        return self.disk_paths(node)[0]

    def base_disks(self, node: Node) -> list[Path]:
        """Return the images in the cache under a restored node's disks."""
        return [self.cache.image(disk.base) for disk in node.disks if disk.base]

    def ignition(self, node: Node) -> Path:
        """Return a node's own Ignition file. They cannot share one, since libvirt relabels it at each start."""
        return self.disks_folder / f"{node.disk_name}.ign"

    def live_disk(self, node: Node) -> Path:
        """Return the CD of a node that boots in place."""
        return self.disks_folder / f"{node.disk_name}.live.qcow2"

    def first_boot_file(self, node: Node) -> Path:
        """Return the file from which a node gets its first config. For a spare, that is the CD in its drive."""
        if node.is_spare:
            return self.disks_folder / f"{node.disk_name}.media.iso"
        if self.boots_in_place(node):
            return self.live_disk(node)
        return self.ignition(node)

    def saved_definition(self, node: Node) -> Path:
        """Return where a removed node's domain XML waits for a revert."""
        return self.disks_folder / f"{node.disk_name}.retired.xml"

    def firmware_states(self, node: Node) -> Path:
        """Return the file with the UEFI variables and the TPM state of a node's snapshots."""
        return self.disks_folder / f"{node.disk_name}.firmware.zip"

    def system_files(self, node: Node) -> list[Path]:
        """Return the files that go with a node's system disk."""
        paths = [self.system_disk(node), self.first_boot_file(node), self.saved_definition(node)]
        if self.has_firmware_state(node):
            paths.append(self.firmware_states(node))
        return paths

    def files_of(self, node: Node) -> list[Path]:
        return [*self.system_files(node), *self.disk_paths(node)[1:]]

    @property
    def cache(self) -> Cache:
        return Cache(Path(self.settings.storage_dir))

    def tools_of(self, release: Release) -> Path:
        return self.cache.tools(self.archived_tools.get(release.digest, release.digest))

    @property
    def tools(self) -> Path:
        """The installed release's, whose installer names the boot image."""
        return self.tools_of(self.release)

    @property
    def oc(self) -> Path:
        return self.tools_of(self.current) / "oc"

    @property
    def installer(self) -> Path:
        return Path(self.settings.installer or self.tools / "openshift-install")
