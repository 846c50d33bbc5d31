"""The packages that a lab host needs. `make generate` shows this table in the defaults of the role host_prep."""

from __future__ import annotations

from typing import NamedTuple


class Packages(NamedTuple):
    """The packages that meet one need, on each family of distributions."""

    debian: list[str]
    redhat: list[str]


_LIBVIRT_DRIVERS = [f"libvirt-daemon-driver-{driver}" for driver in ("qemu", "network", "storage-core")]
PACKAGES = {
    "libvirt": Packages(["libvirt-daemon-system"], ["libvirt-daemon", *_LIBVIRT_DRIVERS]),
    "virsh": Packages(["libvirt-clients"], ["libvirt-client"]),
    "qemu-x86_64": Packages(["qemu-system-x86"], ["qemu-kvm-core"]),
    "qemu-aarch64": Packages(["qemu-system-arm", "qemu-efi-aarch64"], ["qemu-kvm-core", "edk2-aarch64"]),
    "qemu-img": Packages(["qemu-utils"], ["qemu-img"]),
    "dnsmasq": Packages(["dnsmasq-base"], ["dnsmasq"]),
    "dhcp_release": Packages(["dnsmasq-utils"], ["dnsmasq-utils"]),
    "dig": Packages(["bind9-dnsutils"], ["bind-utils"]),
    "nft": Packages(["nftables"], ["nftables"]),
    "ip": Packages(["iproute2"], ["iproute"]),
    "gpg": Packages(["gpg"], ["gnupg2"]),
    "ssh": Packages(["openssh-client"], ["openssh-clients"]),
    "ca-certificates": Packages(["ca-certificates"], ["ca-certificates"]),
    "python-libvirt": Packages(["python3-libvirt"], ["python3-libvirt"]),
    "python-cryptography": Packages(["python3-cryptography"], ["python3-cryptography"]),
    "curl": Packages(["curl"], ["curl"]),
    "haproxy": Packages(["haproxy"], ["haproxy"]),
    "ovmf": Packages(["ovmf"], ["edk2-ovmf"]),
    "swtpm_setup": Packages(["swtpm", "swtpm-tools"], ["swtpm", "swtpm-tools"]),
    "htpasswd": Packages(["apache2-utils"], ["httpd-tools"]),
    "semanage": Packages(["policycoreutils-python-utils"], ["policycoreutils-python-utils"]),
}
