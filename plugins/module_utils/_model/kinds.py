"""The kinds of value that a variable can have."""

from __future__ import annotations

from dataclasses import dataclass

from .._basics.values import MIB

PREFLIGHT_CHECKS = (
    "kvm", "cpu_level", "cpus", "memory", "sizes", "disk", "fsync", "storage_access", "clock",
    "subnet", "names", "ports", "libvirt", "release", "pull_secret", "installer", "install_config", "ssh_keys",
    "networks", "host_devices", "firmware", "ipv6", "lan",
)  # fmt: skip


@dataclass(frozen=True)
class Kind:
    """`reader` names the method of the controller's `Readers` that checks a value. It is also given the `limits`.

    `type` and `elements` are as in an argument spec.
    """

    reader: str
    type: str = "str"
    elements: str | None = None
    limits: tuple[object, ...] = ()


def whole_number(least: int, most: int) -> Kind:
    return Kind("whole_number", "int", limits=(least, most))


def one_of(*words: str) -> Kind:
    return Kind("one_of", limits=words)


BOOLEAN = Kind("boolean", "bool")
TEXT = Kind("text")
MEMORY = Kind("size", limits=(128 * MIB,))
DISK_SIZE = Kind("size", limits=(MIB,))
AMOUNT = Kind("size", limits=(0,))
DURATION = Kind("duration")
AGE = Kind("age")
EXPIRY = Kind("expiry")
CLUSTER_NAME = Kind("cluster_name")
SNAPSHOT_NAME = Kind("snapshot_name")
DOMAIN = Kind("domain")
SUBNET = Kind("subnet")
SUBNET6 = Kind("subnet6")
MASTERS = Kind("masters", "int")
RELEASE = Kind("release")
ARCHITECTURE = Kind("architecture")
PROXY = Kind("proxy")
HOST_PATH = Kind("host_path")
HOST_PATHS = Kind("host_paths", "list", "str")
LOCATION = Kind("location")
CONTROLLER_DIRECTORY = Kind("controller_directory")
CONTROLLER_FILE = Kind("controller_file")
PULL_SECRET = Kind("pull_secret", "raw")
PULL_SECRET_FILE = Kind("pull_secret_file")
CA_FILE = Kind("ca_file")
SIGNING_KEY_FILE = Kind("signing_key_file")
TLS_KEY_FILE = Kind("tls_key_file")
IMAGE = Kind("image")
SSH_KEYS = Kind("ssh_keys", "list", "str")
NO_PROXY = Kind("no_proxy", "list", "str")
CHECK_NAMES = Kind("check_names", "list", "str")
SETTING_NAMES = Kind("setting_names", "list", "str")
ZONE_NAMES = Kind("zone_names", "list", "str")
PORTS = Kind("ports", "list", "str")
USER_NAMES = Kind("user_names", "list", "str")
# Each of these may be a mapping, a list, YAML text or a path, and no Ansible type but `raw` takes them all.
USERS = Kind("users", "raw")
INSTALL_CONFIG = Kind("install_config", "raw")
MANIFESTS = Kind("manifests", "raw")
IMAGE_MIRRORS = Kind("image_mirrors", "raw")
NODES = Kind("nodes", "raw")
DOCUMENTS = Kind("documents", "raw")
DISKS = Kind("disks", "raw")
NICS = Kind("nics", "raw")
PACKAGES = Kind("packages", "raw")
POOLS = Kind("pools", "raw")
SPARES = Kind("spares", "raw")
OPERATORS = Kind("operators", "raw")
TLS_CERT_FILE = Kind("tls_cert_file", "raw")
