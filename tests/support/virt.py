"""Networks, domains and disks that the collection did not make."""

from practice.places import CACHE

from .tools import sh, virsh

GUEST_IMAGE = CACHE / "guest.qcow2"


def network_xml(name, prefix, *, domain="c.test", dns="", dhcp="", options=(), extra=""):
    listed = "".join(f"<dnsmasq:option value='{each}'/>" for each in options)
    return f"""<network xmlns:dnsmasq='http://libvirt.org/schemas/network/dnsmasq/1.0'><name>{name}</name>{extra}
      <domain name='{domain}' localOnly='yes'/><dns>{dns}</dns>
      <ip address='{prefix}.1' prefix='24'>{dhcp and f"<dhcp>{dhcp}</dhcp>"}</ip>
      <dnsmasq:options>{listed}</dnsmasq:options></network>"""


def host(address, *names):
    return f"<host ip='{address}'>{''.join(f'<hostname>{name}</hostname>' for name in names)}</host>"


def disk(path, device="disk", target="vda"):
    kind = "qcow2" if device == "disk" else "raw"
    bus = "virtio" if device == "disk" else "sata"
    return f"<disk type='file' device='{device}'><driver type='{kind}'/><source file='{path}'/><target dev='{target}' bus='{bus}'/></disk>"


def interface(network, mac):
    return f"<interface type='network'><source network='{network}'/><mac address='{mac}'/><model type='virtio'/></interface>"


def ignition(path):
    return f"<sysinfo type='fwcfg'><entry name='opt/com.coreos/config' file='{path}'/></sysinfo>"


def domain_xml(name, devices="", *, boot="", extra=""):
    return f"""<domain type='qemu'><name>{name}</name><memory unit='MiB'>256</memory>{extra}
      <os><type arch='x86_64'>hvm</type>{boot}</os><features><acpi/></features>
      <devices>{devices}<rng model='virtio'><backend model='random'>/dev/urandom</backend></rng></devices></domain>"""


def define(name, devices="", **parts):
    virsh("define", "/dev/stdin", stdin=domain_xml(name, devices, **parts))


def undefine(name):
    virsh("destroy", name, check=False)
    virsh("undefine", name, "--snapshots-metadata", "--managed-save", check=False)


def remove(kind, name):
    """Remove a `net` or a `pool`."""
    for verb in ("destroy", "undefine"):
        virsh(f"{kind}-{verb}", name, check=False)


def qcow2(path, backing=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    sh("qemu-img", "create", "-f", "qcow2", *(["-F", "qcow2", "-b", backing, path] if backing else [path, "1M"]))
    return path


def bootable(path):
    """Return a disk with the lab's guest on it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(GUEST_IMAGE.read_bytes())
    return path
