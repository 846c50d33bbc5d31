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

# The deadline for the job, such as `90m`. The default is `2h`, and `4h` for `upgrade`. The default deadline is
# extended while the guests download or write, up to 12 hours. A deadline that you give is never extended. A `create`
# that resumes an install keeps the deadline that you gave.
# ocplab_timeout:

# The directory on the lab host for the cached images and the VMs' disks.
# ocplab_storage_dir: "/var/lib/libvirt/images/ocplab"

# Whether other machines can reach the cluster through HAProxy on the lab host.
# ocplab_expose: false

# The firmware of the VMs, `bios`, `uefi` or `secure-boot`. The default is `bios` on x86_64, and `uefi` on aarch64.
# ocplab_firmware:

# Whether each node has an emulated TPM 2.0.
# ocplab_tpm: false

# Groups of empty VMs on the cluster's network. Each VM has a Redfish BMC. Each group must have `name` and `count`. A
# group may also have `vcpus`, `memory`, `disk`, `disks`, `nics`, `host_devices`, `firmware` and `cluster`.
# ocplab_spares: []

# The URL of an HTTP proxy for the lab host and the nodes.
# ocplab_proxy:

# The domains, addresses, subnets and ranges, such as `10.1.*`, that bypass the proxy. The cluster's own names and
# addresses always bypass the proxy.
# ocplab_no_proxy: []

# The packages to install on the lab host instead of the usual packages. Give a mapping from a component to its
# packages, such as `{qemu-x86_64: [qemu-kvm]}`. The file `defaults/main.yml` of the role `host_prep` lists the
# components and their usual packages.
# ocplab_packages:

# The path of a JSON file on the controller. The file gets the job's result, or the failure with its findings.
# ocplab_result_file:

# The usual packages on Debian and Ubuntu:
# ocplab_packages:
#   libvirt: [libvirt-daemon-system]
#   virsh: [libvirt-clients]
#   qemu-x86_64: [qemu-system-x86]
#   qemu-aarch64: [qemu-system-arm, qemu-efi-aarch64]
#   qemu-img: [qemu-utils]
#   dnsmasq: [dnsmasq-base]
#   dhcp_release: [dnsmasq-utils]
#   dig: [bind9-dnsutils]
#   nft: [nftables]
#   ip: [iproute2]
#   gpg: [gpg]
#   ssh: [openssh-client]
#   ca-certificates: [ca-certificates]
#   python-libvirt: [python3-libvirt]
#   python-cryptography: [python3-cryptography]
#   curl: [curl]
#   haproxy: [haproxy]
#   ovmf: [ovmf]
#   swtpm_setup: [swtpm, swtpm-tools]
#   htpasswd: [apache2-utils]
#   semanage: [policycoreutils-python-utils]

# The usual packages on Fedora and Enterprise Linux:
# ocplab_packages:
#   libvirt: [libvirt-daemon, libvirt-daemon-driver-qemu, libvirt-daemon-driver-network, libvirt-daemon-driver-storage-core]
#   virsh: [libvirt-client]
#   qemu-x86_64: [qemu-kvm-core]
#   qemu-aarch64: [qemu-kvm-core, edk2-aarch64]
#   qemu-img: [qemu-img]
#   dnsmasq: [dnsmasq]
#   dhcp_release: [dnsmasq-utils]
#   dig: [bind-utils]
#   nft: [nftables]
#   ip: [iproute]
#   gpg: [gnupg2]
#   ssh: [openssh-clients]
#   ca-certificates: [ca-certificates]
#   python-libvirt: [python3-libvirt]
#   python-cryptography: [python3-cryptography]
#   curl: [curl]
#   haproxy: [haproxy]
#   ovmf: [edk2-ovmf]
#   swtpm_setup: [swtpm, swtpm-tools]
#   htpasswd: [httpd-tools]
#   semanage: [policycoreutils-python-utils]
