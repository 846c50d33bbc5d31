---
# `make generate` writes this from plugins/module_utils/_model/variables.py.
#
# These are the role's variables with their defaults. The defaults are comments, because a variable that is
# not set keeps the cluster's recorded value. To change a variable, copy its line to your own vars.

# The name of the cluster, which must be a DNS label. The default is `lab`. For `destroy` and `revert`, there is no
# default.
# ocplab_name:

# The directory on the lab host for the clusters' records and credentials. The default is the directory that libvirt's
# metadata names for the cluster, else `/var/lib/ocplab`.
# ocplab_state_dir:

# The login name of the cluster's owner. To work on another user's cluster, give that user's name. The default is the
# user who logged in.
# ocplab_owner:

# The deadline for the job, such as `90m`. The default is `2h`, and `4h` for `upgrade`. The default deadline is
# extended while the guests download or write, up to 12 hours. A deadline that you give is never extended. A `create`
# that resumes an install keeps the deadline that you gave.
# ocplab_timeout:

# The release, as a channel, a minor version in quotes, an exact version, the URL of a release.txt or a pull spec. If
# you give no release, a single-master OKD cluster gets the newest stable release that installs in place.
# ocplab_release: "stable"

# The distribution, `okd` or `ocp`. The default is the distribution that the release implies, else `okd`.
# ocplab_distribution:

# The architecture of the release. Set `multi` for a multi-arch OCP release. The default is the architecture of the
# lab host.
# ocplab_architecture:

# The number of masters, 1 or 3.
# ocplab_masters: 1

# The number of workers, from 0 to 200. To scale an existing cluster, give another number.
# ocplab_workers: 0

# The install method. `in-place` boots the only master from a live ISO. `bootstrap` uses a temporary bootstrap VM. The
# default is `in-place` for one master, if the release is known to install in place. Otherwise the default is
# `bootstrap`.
# ocplab_method:

# The number of vCPUs of each master. With three masters, the default is 4. With one master, the default is 8. From
# release 4.22 on, a single master gets as many vCPUs as the lab host has CPUs, at least 4 and at most 8.
# ocplab_master_vcpus:

# The memory of each master. The default is 16G. For an in-place install of release 4.19 or later, the default is 20G.
# From release 4.21 on, an in-place install also works with 16G.
# ocplab_master_memory:

# The size of each master's thin-provisioned system disk. The default is 100G with three masters, and 120G with one
# master.
# ocplab_master_disk:

# The sizes of each master's extra disks, such as `[100G, 50G]`.
# ocplab_master_disks: []

# Each master's extra NICs, such as `[{network: san}, {bridge: br0}]`.
# ocplab_master_nics: []

# The number of vCPUs of each worker. The default is 2.
# ocplab_worker_vcpus:

# The memory of each worker. The default is 8G.
# ocplab_worker_memory:

# The size of each worker's thin-provisioned system disk. You cannot change the size while the cluster has workers.
# The default is 100G.
# ocplab_worker_disk:

# The sizes of each worker's extra disks, such as `[100G, 50G]`.
# ocplab_worker_disks: []

# Each worker's extra NICs, such as `[{network: san}, {bridge: br0}]`. You cannot change the NICs while the cluster
# has workers.
# ocplab_worker_nics: []

# Extra pools of workers, each pool with its own settings. Each pool must have `name` and `count`. A pool may also
# have `vcpus`, `memory`, `disk`, `disks`, `nics`, `labels`, `taints` and `host_devices`.
# ocplab_pools: []

# Groups of empty VMs on the cluster's network. Each VM has a Redfish BMC. Each group must have `name` and `count`. A
# group may also have `vcpus`, `memory`, `disk`, `disks`, `nics`, `host_devices`, `firmware` and `cluster`.
# ocplab_spares: []

# The firmware of the VMs, `bios`, `uefi` or `secure-boot`. The default is `bios` on x86_64, and `uefi` on aarch64.
# ocplab_firmware:

# Whether each node has an emulated TPM 2.0.
# ocplab_tpm: false

# The cache mode of the VMs' disks, `safe` or `unsafe`. `unsafe` ignores the guests' flush requests, which is faster
# on a slow disk. With `unsafe`, a crash of the lab host can ruin the cluster.
# ocplab_disk_cache: "safe"

# The number of vCPUs of the bootstrap VM. The default is 4.
# ocplab_bootstrap_vcpus:

# The memory of the bootstrap VM. The default is 8G.
# ocplab_bootstrap_memory:

# The size of the bootstrap VM's thin-provisioned disk. The default is 100G.
# ocplab_bootstrap_disk:

# The base DNS domain. The cluster's domain is `NAME.BASE_DOMAIN`, where NAME is the name of the cluster. With
# `sslip.io` or `nip.io`, the cluster's reachable address is added before the base domain. The cluster's names then
# resolve on every machine.
# ocplab_base_domain: "ocplab.test"

# The kind of network, `nat` or `routed`. With `nat`, only the lab host reaches the nodes. With `routed`, the LAN
# reaches the nodes at their own addresses. `routed` needs `ocplab_subnet`.
# ocplab_network: "nat"

# The TCP ports of the nodes that the LAN may reach on a routed network. You can give a range, such as `30000-32767`.
# Ports 22623 and 22624 always stay closed.
# ocplab_open_ports: ["22", "80", "443", "6443"]

# The IPv4 subnet of the cluster's network, from /16 to /26. The default is the first free /24, starting at
# 192.168.126.0. The nodes of a copy keep the addresses of the saved cluster. The lab host reaches these nodes at
# other addresses, which come from this subnet.
# ocplab_subnet:

# Whether the cluster has IPv6 in addition to IPv4.
# ocplab_dual_stack: false

# The IPv6 subnet of the cluster's network, a /64. Giving an IPv6 subnet switches dual stack on. The default for dual
# stack is a random unique local subnet.
# ocplab_subnet6:

# The directory on the lab host for the cached images and the VMs' disks.
# ocplab_storage_dir: "/var/lib/libvirt/images/ocplab"

# The SSH public keys that may log in to the nodes. Give the keys, or the paths of key files on the controller. The
# default is the public keys of the user on the controller.
# ocplab_ssh_keys: []

# The path of your own openshift-install on the lab host. The default is the installer of the release.
# ocplab_installer:

# The names of the preflight checks to skip.
# ocplab_skip_checks: []

# Whether the cluster starts when the lab host boots.
# ocplab_autostart: false

# When the playbook `reap` may destroy the cluster. Give a length of time from now, such as `2d`, or the last day,
# such as `2031-03-31`. To extend the time, give another value.
# ocplab_expires: "never"

# Whether other machines can reach the cluster through HAProxy on the lab host.
# ocplab_expose: false

# More firewalld zones in which `ocplab_expose` opens its ports. By default, `ocplab_expose` opens the ports in each
# zone that is in use, except in closed zones such as `drop`.
# ocplab_expose_zones: []

# Whether to switch NetworkManager on the lab host to dnsmasq, so that the names of all routes resolve on the lab
# host. This applies only to a lab host that would otherwise resolve the cluster's names from /etc/hosts.
# ocplab_host_dnsmasq: false

# Your copy of Red Hat's download site for OCP, as a URL or a directory on the lab host. The default is Red Hat's
# site.
# ocplab_mirror_url:

# The URL of the update graph, which lists the OCP releases of each channel. The default is Red Hat's update graph.
# ocplab_graph_url:

# The URL of the release controller, which lists OKD builds and nightly builds. The default is the public release
# controller for the distribution and the architecture.
# ocplab_release_controller_url:

# The URL of the site with OKD's release files. The default is OKD's releases on GitHub.
# ocplab_okd_download_url:

# The place to get openshift-install and oc from, as a URL or a directory on the lab host. The place must have the
# release's archives of both tools, and sha256sum.txt.
# ocplab_tools_source:

# Your copy of the boot image or of the live ISO, as a URL or a path on the lab host. You can also name the directory
# that holds the copy.
# ocplab_boot_image_source:

# The mirror registries to pull images from. Give a list of entries with `source` and `mirrors`, or the paths of oc-
# mirror's files on the controller.
# ocplab_image_mirrors: []

# The path of a PEM file on the controller with CAs for the lab host and the nodes to trust. You can also give the PEM
# text itself.
# ocplab_ca_file:

# The path of an armored OpenPGP key on the controller, or the key itself. Releases may be signed with this key, in
# addition to Red Hat's keys.
# ocplab_signing_key_file:

# The domains, addresses, subnets and ranges, such as `10.1.*`, that bypass the proxy. The cluster's own names and
# addresses always bypass the proxy.
# ocplab_no_proxy: []

# The pull secret, as JSON text or a mapping. OKD needs no pull secret.
# ocplab_pull_secret:

# The URL of an HTTP proxy for the lab host and the nodes.
# ocplab_proxy:

# The keys to merge into install-config.yaml. Give a mapping, YAML text or the path of a file on the controller.
# ocplab_install_config: {}

# The path of a file on the controller that holds the pull secret.
# ocplab_pull_secret_file:

# The htpasswd users to add to the cluster, as a mapping of user names to passwords. To remove a user, give `{state:
# absent}` in the place of the password.
# ocplab_users:

# The users who get the role cluster-admin from the collection. This list replaces the list that you gave before.
# ocplab_admins:

# The SSH public keys to take off the nodes. Give the keys, or the paths of key files on the controller.
# ocplab_remove_ssh_keys:

# The path of a PEM file on the controller with your own certificate and its chain. The certificate must be for
# `*.apps`, for `api` or for both.
# ocplab_tls_cert_file:

# The path of a PEM file on the controller with the private key for `ocplab_tls_cert_file`.
# ocplab_tls_key_file:

# Set true to add a StorageClass that keeps volumes on the nodes' own disks. The new class becomes the default
# StorageClass, unless the cluster already has a default. Set false to remove the class. A class that has volumes is
# not removed.
# ocplab_storage_class:

# The pull spec of your copy of the provisioner image for `ocplab_storage_class`. The original image is
# `docker.io/rancher/local-path-provisioner:v0.0.37`.
# ocplab_storage_image:

# Set true to switch the cluster's image registry on and to open the registry's route. With `ocplab_storage_class`,
# the registry keeps its images on a volume. Without storage, the images are lost with the registry's pod. Set false
# to switch the registry off again. The volume stays.
# ocplab_image_registry:

# Set false to switch the default catalog sources off. Set true to switch the default catalog sources on again.
# ocplab_default_catalogs:

# The operators to install. Each entry is a package name, or a mapping with `name`. A mapping may also have `channel`,
# `catalog`, `namespace`, `version` and `state`. `version` keeps the operator on that version. `state: absent` removes
# the operator.
# ocplab_operators:

# Extra manifests to apply to the cluster. Give mappings, YAML text, or the paths of files and directories on the
# controller.
# ocplab_manifests:

# Whether a release must have a valid signature. The check applies to official OCP releases, and to the target release
# of any upgrade. The default is true. A `create` that resumes an install keeps the value that you gave.
# ocplab_verify_signature:

# The names of the recorded settings to return to their defaults, such as `[worker_memory, mirror_url]`.
# ocplab_reset: []

# Whether the given variables are the cluster's whole definition. If true, a setting that you leave out returns to its
# default, where the setting can change. Add-ons that the collection has added and that you no longer list are
# removed.
# ocplab_exclusive: false

# Whether scaling down or `replace` may remove a worker that holds local volumes, or a spare machine that has been
# written to. That data is lost.
# ocplab_discard_volumes: false

# Whether to install missing packages and start libvirt on the lab host.
# ocplab_prepare_host: true

# The packages to install on the lab host instead of the usual packages. Give a mapping from a component to its
# packages, such as `{qemu-x86_64: [qemu-kvm]}`. The file `defaults/main.yml` of the role `host_prep` lists the
# components and their usual packages.
# ocplab_packages:

# How long a cluster has to stay healthy after a boot or an add-on, before the job ends. The default is `30s`.
# ocplab_settle_time:

# A directory on the controller to copy the cluster's kubeconfig and CA to. The files are named `HOST-NAME.kubeconfig`
# and `HOST-NAME.ca.crt`. A cluster that other machines can reach also gets `HOST-NAME.hosts`. For a cluster that was
# restored as a copy, all files go into the folder `HOST-NAME`. The directory is created if needed.
# ocplab_fetch_kubeconfig:

# Your own diagnosis rules, as mappings or as paths of files on the controller.
# ocplab_diagnosis_rules: []

# The path of a JSON file on the controller. The file gets the job's result, or the failure with its findings.
# ocplab_result_file:
