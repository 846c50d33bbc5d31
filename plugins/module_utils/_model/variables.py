"""The table of all ocplab_ variables.

`make generate` writes the roles' argument specs and defaults, docs/variables.md and the AWX survey from it.
A description is Markdown. Its default is added to it, unless that is None or empty.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypedDict

from . import kinds
from .variable import MayChange, declared_in, variable

ALWAYS, UNTIL_BOOT, NEVER = MayChange.ALWAYS, MayChange.UNTIL_BOOT, MayChange.NEVER
GROWS = MayChange.GROWS
STATE_DIR = "/var/lib/ocplab"
STORAGE_DIR = "/var/lib/libvirt/images/ocplab"
DEFAULT_NAME = "lab"
DEFAULT_TIMEOUT = 7200
DEFAULT_SETTLE_TIME = 30
IN_PLACE, BOOTSTRAP_VM = "in-place", "bootstrap"
NAT, ROUTED = "nat", "routed"
_VCPUS = kinds.whole_number(1, 255)


class PoolSettings(TypedDict, total=False):
    """One entry of ocplab_pools. `name` and `count` are always there. Any other key defaults to the workers' value.

    An entry of ocplab_spares has the same form. Only it has `firmware` and `cluster`.
    """

    name: str
    count: int
    vcpus: int
    memory: int
    disk: int
    disks: list[int]
    nics: list[dict[str, str]]
    labels: dict[str, str]
    taints: list[dict[str, str]]
    host_devices: list[list[str]]
    firmware: str
    cluster: str


@dataclass(frozen=True)
class Settings:
    """The cluster that the user wants. These are part of its plan."""

    release: str = variable(
        kinds.RELEASE,
        "stable",
        "The release, as a channel, a minor version in quotes, an exact version, the URL of a release.txt or a pull "
        "spec. If you give no release, a single-master OKD cluster gets the newest stable release that installs in "
        "place.",
        UNTIL_BOOT,
        question="Release",
    )
    distribution: str | None = variable(
        kinds.one_of("okd", "ocp"),
        None,
        "The distribution, `okd` or `ocp`. The default is the distribution that the release implies, else `okd`.",
        UNTIL_BOOT,
    )
    architecture: str | None = variable(
        kinds.ARCHITECTURE,
        None,
        "The architecture of the release. Set `multi` for a multi-arch OCP release. The default is the architecture "
        "of the lab host.",
        UNTIL_BOOT,
    )
    masters: int = variable(kinds.MASTERS, 1, "The number of masters, 1 or 3.", NEVER, question="Masters")
    workers: int = variable(
        kinds.whole_number(0, 200),
        0,
        "The number of workers, from 0 to 200. To scale an existing cluster, give another number.",
        ALWAYS,
        question="Workers",
    )
    method: str | None = variable(
        kinds.one_of(IN_PLACE, BOOTSTRAP_VM),
        None,
        "The install method. `in-place` boots the only master from a live ISO. `bootstrap` uses a temporary bootstrap "
        "VM. The default is `in-place` for one master, if the release is known to install in place. Otherwise the "
        "default is `bootstrap`.",
        UNTIL_BOOT,
    )
    master_vcpus: int | None = variable(
        _VCPUS,
        None,
        "The number of vCPUs of each master. With three masters, the default is 4. With one master, the default is 8. "
        "From release 4.22 on, a single master gets as many vCPUs as the lab host has CPUs, at least 4 and at most 8.",
        ALWAYS,
    )
    master_memory: int | None = variable(
        kinds.MEMORY,
        None,
        "The memory of each master. The default is 16G. For an in-place install of release 4.19 or later, the default "
        "is 20G. From release 4.21 on, an in-place install also works with 16G.",
        ALWAYS,
        question="Memory of each master",
    )
    master_disk: int | None = variable(
        kinds.DISK_SIZE,
        None,
        "The size of each master's thin-provisioned system disk. The default is 100G with three masters, and 120G "
        "with one master.",
        UNTIL_BOOT,
    )
    master_disks: list[int] = variable(
        kinds.DISKS, [], "The sizes of each master's extra disks, such as `[100G, 50G]`.", GROWS
    )
    master_nics: list[dict[str, str]] = variable(
        kinds.NICS, [], "Each master's extra NICs, such as `[{network: san}, {bridge: br0}]`.", UNTIL_BOOT
    )
    worker_vcpus: int | None = variable(_VCPUS, None, "The number of vCPUs of each worker. The default is 2.", ALWAYS)
    worker_memory: int | None = variable(kinds.MEMORY, None, "The memory of each worker. The default is 8G.", ALWAYS)
    worker_disk: int | None = variable(
        kinds.DISK_SIZE,
        None,
        "The size of each worker's thin-provisioned system disk. You cannot change the size while the cluster has "
        "workers. The default is 100G.",
        ALWAYS,
    )
    worker_disks: list[int] = variable(
        kinds.DISKS, [], "The sizes of each worker's extra disks, such as `[100G, 50G]`.", GROWS
    )
    worker_nics: list[dict[str, str]] = variable(
        kinds.NICS,
        [],
        "Each worker's extra NICs, such as `[{network: san}, {bridge: br0}]`. You cannot change the NICs while the "
        "cluster has workers.",
        ALWAYS,
    )
    pools: list[PoolSettings] = variable(
        kinds.POOLS,
        [],
        "Extra pools of workers, each pool with its own settings. Each pool must have `name` and `count`. A pool may "
        "also have `vcpus`, `memory`, `disk`, `disks`, `nics`, `labels`, `taints` and `host_devices`.",
        ALWAYS,
    )
    spares: list[PoolSettings] = variable(
        kinds.SPARES,
        [],
        "Groups of empty VMs on the cluster's network. Each VM has a Redfish BMC. Each group must have "
        "`name` and `count`. A group may also have `vcpus`, `memory`, `disk`, `disks`, `nics`, `host_devices`, "
        "`firmware` and `cluster`.",
        ALWAYS,
    )
    firmware: str | None = variable(
        kinds.one_of("bios", "uefi", "secure-boot"),
        None,
        "The firmware of the VMs, `bios`, `uefi` or `secure-boot`. The default is `bios` on x86_64, and `uefi` on "
        "aarch64.",
        UNTIL_BOOT,
    )
    tpm: bool = variable(kinds.BOOLEAN, False, "Whether each node has an emulated TPM 2.0.", UNTIL_BOOT)
    disk_cache: str = variable(
        kinds.one_of("safe", "unsafe"),
        "safe",
        "The cache mode of the VMs' disks, `safe` or `unsafe`. `unsafe` ignores the guests' flush requests, which is "
        "faster on a slow disk. With `unsafe`, a crash of the lab host can ruin the cluster.",
        ALWAYS,
    )
    bootstrap_vcpus: int | None = variable(
        _VCPUS, None, "The number of vCPUs of the bootstrap VM. The default is 4.", ALWAYS
    )
    bootstrap_memory: int | None = variable(
        kinds.MEMORY, None, "The memory of the bootstrap VM. The default is 8G.", ALWAYS
    )
    bootstrap_disk: int | None = variable(
        kinds.DISK_SIZE, None, "The size of the bootstrap VM's thin-provisioned disk. The default is 100G.", ALWAYS
    )
    base_domain: str = variable(
        kinds.DOMAIN,
        "ocplab.test",
        "The base DNS domain. The cluster's domain is `NAME.BASE_DOMAIN`, where NAME is the name of the cluster. "
        "With `sslip.io` or `nip.io`, the cluster's reachable address is added before the base domain. The cluster's "
        "names then resolve on every machine.",
        NEVER,
    )
    network: str = variable(
        kinds.one_of(NAT, ROUTED),
        NAT,
        "The kind of network, `nat` or `routed`. With `nat`, only the lab host reaches the nodes. With `routed`, the "
        "LAN reaches the nodes at their own addresses. `routed` needs `ocplab_subnet`.",
        NEVER,
    )
    open_ports: list[str] = variable(
        kinds.PORTS,
        ["22", "80", "443", "6443"],
        "The TCP ports of the nodes that the LAN may reach on a routed network. You can give a range, such as "
        "`30000-32767`. Ports 22623 and 22624 always stay closed.",
        ALWAYS,
    )
    subnet: str | None = variable(
        kinds.SUBNET,
        None,
        "The IPv4 subnet of the cluster's network, from /16 to /26. The default is the first free /24, starting at "
        "192.168.126.0. The nodes of a copy keep the addresses of the saved cluster. The lab host reaches these "
        "nodes at other addresses, which come from this subnet.",
        NEVER,
    )
    dual_stack: bool = variable(kinds.BOOLEAN, False, "Whether the cluster has IPv6 in addition to IPv4.", NEVER)
    subnet6: str | None = variable(
        kinds.SUBNET6,
        None,
        "The IPv6 subnet of the cluster's network, a /64. Giving an IPv6 subnet switches dual stack on. The default "
        "for dual stack is a random unique local subnet.",
        NEVER,
    )
    storage_dir: str = variable(
        kinds.HOST_PATH, STORAGE_DIR, "The directory on the lab host for the cached images and the VMs' disks.", NEVER
    )
    ssh_keys: list[str] = variable(
        kinds.SSH_KEYS,
        [],
        "The SSH public keys that may log in to the nodes. Give the keys, or the paths of key files on the "
        "controller. The default is the public keys of the user on the controller.",
        GROWS,
        question="SSH public keys",
    )
    installer: str | None = variable(
        kinds.HOST_PATH,
        None,
        "The path of your own openshift-install on the lab host. The default is the installer of the release.",
        UNTIL_BOOT,
    )
    skip_checks: list[str] = variable(kinds.CHECK_NAMES, [], "The names of the preflight checks to skip.", ALWAYS)
    autostart: bool = variable(kinds.BOOLEAN, False, "Whether the cluster starts when the lab host boots.", ALWAYS)
    expires: str = variable(
        kinds.EXPIRY,
        "never",
        "When the playbook `reap` may destroy the cluster. Give a length of time from now, such as `2d`, or the last "
        "day, such as `2031-03-31`. To extend the time, give another value.",
        ALWAYS,
    )
    expose: bool = variable(
        kinds.BOOLEAN,
        False,
        "Whether other machines can reach the cluster through HAProxy on the lab host.",
        ALWAYS,
        question="Reachable from other machines",
    )
    expose_zones: list[str] = variable(
        kinds.ZONE_NAMES,
        [],
        "More firewalld zones in which `ocplab_expose` opens its ports. By default, `ocplab_expose` opens the ports "
        "in each zone that is in use, except in closed zones such as `drop`.",
        ALWAYS,
    )
    host_dnsmasq: bool = variable(
        kinds.BOOLEAN,
        False,
        "Whether to switch NetworkManager on the lab host to dnsmasq, so that the names of all routes resolve on the "
        "lab host. This applies only to a lab host that would otherwise resolve the cluster's names from /etc/hosts.",
        ALWAYS,
    )
    mirror_url: str | None = variable(
        kinds.LOCATION,
        None,
        "Your copy of Red Hat's download site for OCP, as a URL or a directory on the lab host. The default is Red "
        "Hat's site.",
        ALWAYS,
    )
    graph_url: str | None = variable(
        kinds.LOCATION,
        None,
        "The URL of the update graph, which lists the OCP releases of each channel. The default is Red Hat's update "
        "graph.",
        ALWAYS,
    )
    release_controller_url: str | None = variable(
        kinds.LOCATION,
        None,
        "The URL of the release controller, which lists OKD builds and nightly builds. The default is the public "
        "release controller for the distribution and the architecture.",
        ALWAYS,
    )
    okd_download_url: str | None = variable(
        kinds.LOCATION,
        None,
        "The URL of the site with OKD's release files. The default is OKD's releases on GitHub.",
        ALWAYS,
    )
    tools_source: str | None = variable(
        kinds.LOCATION,
        None,
        "The place to get openshift-install and oc from, as a URL or a directory on the lab host. The place must have "
        "the release's archives of both tools, and sha256sum.txt.",
        ALWAYS,
    )
    boot_image_source: str | None = variable(
        kinds.LOCATION,
        None,
        "Your copy of the boot image or of the live ISO, as a URL or a path on the lab host. You can also name the "
        "directory that holds the copy.",
        ALWAYS,
    )
    image_mirrors: list[dict[str, Any]] = variable(
        kinds.IMAGE_MIRRORS,
        [],
        "The mirror registries to pull images from. Give a list of entries with `source` and `mirrors`, or the paths "
        "of oc-mirror's files on the controller.",
        UNTIL_BOOT,
    )
    ca: str | None = variable(
        kinds.CA_FILE,
        None,
        "The path of a PEM file on the controller with CAs for the lab host and the nodes to trust. You can also give "
        "the PEM text itself.",
        UNTIL_BOOT,
        name="ca_file",
    )
    signing_key: str | None = variable(
        kinds.SIGNING_KEY_FILE,
        None,
        "The path of an armored OpenPGP key on the controller, or the key itself. Releases may be signed with this "
        "key, in addition to Red Hat's keys.",
        ALWAYS,
        name="signing_key_file",
    )
    no_proxy: list[str] = variable(
        kinds.NO_PROXY,
        [],
        "The domains, addresses, subnets and ranges, such as `10.1.*`, that bypass the proxy. The cluster's own names "
        "and addresses always bypass the proxy.",
        UNTIL_BOOT,
    )


@dataclass(frozen=True, repr=False)
class Secrets:
    """The settings that may hold a password. They are stored apart from the plan."""

    pull_secret: str | None = variable(
        kinds.PULL_SECRET,
        None,
        "The pull secret, as JSON text or a mapping. OKD needs no pull secret.",
        ALWAYS,
        secret=True,
    )
    proxy: str | None = variable(
        kinds.PROXY, None, "The URL of an HTTP proxy for the lab host and the nodes.", UNTIL_BOOT, secret=True
    )
    install_config: dict[str, Any] = variable(
        kinds.INSTALL_CONFIG,
        {},
        "The keys to merge into install-config.yaml. Give a mapping, YAML text or the path of a file on the "
        "controller.",
        UNTIL_BOOT,
        secret=True,
    )


@dataclass(frozen=True, repr=False)
class AddOns:
    """Changes to make inside the cluster. A request is stored with the secrets until it has taken effect.

    None means that nothing is asked for. _cluster/addons/catalogue.py says which file applies each field.
    """

    users: dict[str, str] | None = variable(
        kinds.USERS,
        None,
        "The htpasswd users to add to the cluster, as a mapping of user names to passwords. To remove a user, give "
        "`{state: absent}` in the place of the password.",
        secret=True,
    )
    admins: list[str] | None = variable(
        kinds.USER_NAMES,
        None,
        "The users who get the role cluster-admin from the collection. This list replaces the list that you gave "
        "before.",
    )
    # It is no variable of its own, but what ocplab_ssh_keys asks of a cluster that has booted.
    ssh_keys: list[str] | None = None
    remove_ssh_keys: list[str] | None = variable(
        kinds.SSH_KEYS,
        None,
        "The SSH public keys to take off the nodes. Give the keys, or the paths of key files on the controller.",
    )
    tls_cert: dict[str, Any] | None = variable(
        kinds.TLS_CERT_FILE,
        None,
        "The path of a PEM file on the controller with your own certificate and its chain. The certificate must be "
        "for `*.apps`, for `api` or for both.",
        name="tls_cert_file",
    )
    tls_key: str | None = variable(
        kinds.TLS_KEY_FILE,
        None,
        "The path of a PEM file on the controller with the private key for `ocplab_tls_cert_file`.",
        secret=True,
        name="tls_key_file",
    )
    storage_class: bool | None = variable(
        kinds.BOOLEAN,
        None,
        "Set true to add a StorageClass that keeps volumes on the nodes' own disks. The new class becomes the default "
        "StorageClass, unless the cluster already has a default. Set false to remove the class. A class that has "
        "volumes is not removed.",
    )
    storage_image: str | None = variable(
        kinds.IMAGE,
        None,
        "The pull spec of your copy of the provisioner image for `ocplab_storage_class`. The original image is "
        "`docker.io/rancher/local-path-provisioner:v0.0.37`.",
    )
    image_registry: bool | None = variable(
        kinds.BOOLEAN,
        None,
        "Set true to switch the cluster's image registry on and to open the registry's route. With "
        "`ocplab_storage_class`, the registry keeps its images on a volume. Without storage, the images are lost with "
        "the registry's pod. Set false to switch the registry off again. The volume stays.",
    )
    default_catalogs: bool | None = variable(
        kinds.BOOLEAN,
        None,
        "Set false to switch the default catalog sources off. Set true to switch the default catalog sources on again.",
    )
    operators: list[dict[str, str]] | None = variable(
        kinds.OPERATORS,
        None,
        "The operators to install. Each entry is a package name, or a mapping with `name`. A mapping may also have "
        "`channel`, `catalog`, `namespace`, `version` and `state`. `version` keeps the operator on that version. "
        "`state: absent` removes the operator.",
    )
    manifests: list[dict[str, Any]] | None = variable(
        kinds.MANIFESTS,
        None,
        "Extra manifests to apply to the cluster. Give mappings, YAML text, or the paths of files and directories on "
        "the controller.",
        secret=True,
    )


@dataclass(frozen=True, repr=False)
class JobOptions:
    """What only the job at hand needs to know."""

    hosts: str | None = variable(
        kinds.TEXT,
        None,
        "The lab hosts, as an inventory pattern. The default is the hosts that `--limit` names, else localhost.",
    )
    name: str | None = variable(
        kinds.CLUSTER_NAME,
        None,
        "The name of the cluster, which must be a DNS label. The default is `lab`. For `destroy` and `revert`, there "
        "is no default.",
        question="Cluster name",
    )
    state_dir: str | None = variable(
        kinds.HOST_PATH,
        None,
        "The directory on the lab host for the clusters' records and credentials. The default is the directory that "
        "libvirt's metadata names for the cluster, else `/var/lib/ocplab`.",
    )
    owner: str | None = variable(
        kinds.TEXT,
        None,
        "The login name of the cluster's owner. To work on another user's cluster, give that user's name. The default "
        "is the user who logged in.",
    )
    timeout: int | None = variable(
        kinds.DURATION,
        None,
        "The deadline for the job, such as `90m`. The default is `2h`, and `4h` for `upgrade`. The default deadline "
        "is extended while the guests download or write, up to 12 hours. A deadline that you give is never extended. "
        "A `create` that resumes an install keeps the deadline that you gave.",
    )
    settle_time: int | None = variable(
        kinds.DURATION,
        None,
        "How long a cluster has to stay healthy after a boot or an add-on, before the job ends. The default is `30s`.",
    )
    verify_signature: bool | None = variable(
        kinds.BOOLEAN,
        None,
        "Whether a release must have a valid signature. The check applies to official OCP releases, and to the target "
        "release of any upgrade. The default is true. A `create` that resumes an install keeps the value that you "
        "gave.",
    )
    reset: list[str] = variable(
        kinds.SETTING_NAMES,
        [],
        "The names of the recorded settings to return to their defaults, such as `[worker_memory, mirror_url]`.",
    )
    exclusive: bool = variable(
        kinds.BOOLEAN,
        False,
        "Whether the given variables are the cluster's whole definition. If true, a setting that you leave out returns "
        "to its default, where the setting can change. Add-ons that the collection has added and that you no longer "
        "list are removed.",
    )
    result_file: str | None = variable(
        kinds.CONTROLLER_FILE,
        None,
        "The path of a JSON file on the controller. The file gets the job's result, or the failure with its findings.",
    )
    export_file: str | None = variable(
        kinds.CONTROLLER_FILE, None, "The path of the vars file on the controller that `export` writes."
    )
    prepare_host: bool = variable(
        kinds.BOOLEAN, True, "Whether to install missing packages and start libvirt on the lab host."
    )
    packages: dict[str, list[str]] | None = variable(
        kinds.PACKAGES,
        None,
        "The packages to install on the lab host instead of the usual packages. Give a mapping from a component to "
        "its packages, such as `{qemu-x86_64: [qemu-kvm]}`. The file `defaults/main.yml` of the role `host_prep` lists "
        "the components and their usual packages.",
    )
    pull_secret_file: str | None = variable(
        kinds.PULL_SECRET_FILE,
        None,
        "The path of a file on the controller that holds the pull secret.",
        secret=True,
        fills="pull_secret",
    )
    fetch_kubeconfig: str | None = variable(
        kinds.CONTROLLER_DIRECTORY,
        None,
        "A directory on the controller to copy the cluster's kubeconfig and CA to. The files are named "
        "`HOST-NAME.kubeconfig` and `HOST-NAME.ca.crt`. A cluster that other machines can reach also gets "
        "`HOST-NAME.hosts`. For a cluster that was restored as a copy, all files go into the folder `HOST-NAME`. The "
        "directory is created if needed.",
    )
    report_dir: str | None = variable(
        kinds.CONTROLLER_DIRECTORY,
        None,
        "The directory on the controller for the report of `selftest`. The default is the current directory.",
    )
    node: str | None = variable(
        kinds.DOMAIN, None, "The name of the worker that `replace` installs again with a new system disk."
    )
    discard_volumes: bool = variable(
        kinds.BOOLEAN,
        False,
        "Whether scaling down or `replace` may remove a worker that holds local volumes, or a spare machine that has "
        "been written to. That data is lost.",
    )
    keep_images: bool = variable(
        kinds.BOOLEAN,
        False,
        "Whether `destroy` leaves a restored cluster's base disks in the cache, for the next `restore`.",
    )
    snapshot: str | None = variable(kinds.SNAPSHOT_NAME, None, "The name of the cluster's snapshot.")
    snapshot_state: str | None = variable(
        kinds.one_of("present", "latest", "absent"),
        None,
        "Whether to take, replace or delete the snapshot. `present` takes the snapshot unless the name is taken. "
        "`latest` replaces an existing snapshot, and `absent` deletes the snapshot. If you give no state and the name "
        "is taken, the job fails.",
    )
    archive: str | None = variable(
        kinds.LOCATION,
        None,
        "The path of the archive on the lab host that `save` writes and `restore` reads. `restore` also takes a URL.",
    )
    copies: int | None = variable(
        kinds.whole_number(1, 100),
        None,
        "The number of copies that `restore` makes, up to 100. The copies are named `NAME-1`, `NAME-2` and so on. "
        "With this variable, `destroy` removes these copies, and does not remove the cluster NAME.",
    )
    overwrite: bool = variable(kinds.BOOLEAN, False, "Whether `save` and `export` may replace an existing file.")
    upgrade_snapshot: bool = variable(
        kinds.BOOLEAN, True, "Whether `upgrade` first takes the snapshot `before-VERSION`."
    )
    asset_dir: str | None = variable(
        kinds.HOST_PATH,
        None,
        "For a cluster that this collection did not make, the path of the installer's directory on the lab host.",
    )
    kubeconfig: str | None = variable(
        kinds.HOST_PATH,
        None,
        "For a cluster that this collection did not make, the path of the cluster's kubeconfig on the lab host.",
    )
    oc: str | None = variable(
        kinds.HOST_PATH,
        None,
        "For a cluster that this collection did not make, the path of oc on the lab host. The default is the oc on "
        "`PATH`.",
    )
    nodes: list[dict[str, Any]] | None = variable(
        kinds.NODES,
        None,
        "For a cluster that this collection did not make, the machines that may join the cluster. Each machine has "
        "`name` and `addresses`.",
    )
    logs: list[str] = variable(
        kinds.HOST_PATHS, [], "The paths of logs, log bundles or directories on the lab host for `doctor` to examine."
    )
    diagnosis_rules: list[Any] = variable(
        kinds.DOCUMENTS, [], "Your own diagnosis rules, as mappings or as paths of files on the controller."
    )
    prune_paths: list[str] | None = variable(
        kinds.HOST_PATHS,
        None,
        "The cache directories on the lab host that `prune` cleans. The default is the collection's cache and the "
        "installer's caches.",
    )
    prune_max_age: int | None = variable(
        kinds.AGE,
        None,
        "`prune` removes the cached images and tools that have not been used for this long, such as `30d`.",
    )
    prune_max_size: int | None = variable(
        kinds.AMOUNT,
        None,
        "`prune` removes cached images and tools until their total size is at most this size, such as `20G`.",
    )
    prune_min_free: int | None = variable(
        kinds.AMOUNT,
        None,
        "`prune` removes cached images and tools until their file system has this much free space, such as `50G`.",
    )
    prune_keep_latest: int | None = variable(
        kinds.whole_number(0, 10**6),
        None,
        "`prune` keeps this number of the most recently used images, and the same number of tools. If you set no "
        "other limit, `prune` removes all other images and tools that are not in use.",
    )
    prune_orphans: bool = variable(
        kinds.BOOLEAN,
        False,
        "Whether `prune` removes the directories in `/var/lib/libvirt/openshift-images` that no VM uses. The "
        "installer's old libvirt platform left these directories.",
    )


RECORDED = declared_in(Settings, Secrets)
ADD_ONS = declared_in(AddOns)
VARIABLES = {**declared_in(JobOptions), **RECORDED, **ADD_ONS}
