---
# `make generate` writes this from plugins/module_utils/_model/variables.py.
argument_specs:
  main:
    short_description: Prepare a lab host
    description: Installs missing packages, starts libvirt and creates the directories. Upgrades and restarts
      nothing.
    options:
      ocplab_name:
        description: The name of the cluster, which must be a DNS label. The default is C(lab). For C(destroy)
          and C(revert), there is no default.
        type: str
      ocplab_state_dir:
        description: The directory on the lab host for the clusters' records and credentials. The default
          is the directory that libvirt's metadata names for the cluster, else C(/var/lib/ocplab).
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          The default deadline is extended while the guests download or write, up to 12 hours. A deadline
          that you give is never extended. A C(create) that resumes an install keeps the deadline that
          you gave.
        type: str
      ocplab_storage_dir:
        description: The directory on the lab host for the cached images and the VMs' disks. The default
          is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_expose:
        description: Whether other machines can reach the cluster through HAProxy on the lab host. The
          default is C(false).
        type: bool
      ocplab_firmware:
        description: The firmware of the VMs, C(bios), C(uefi) or C(secure-boot). The default is C(bios)
          on x86_64, and C(uefi) on aarch64.
        type: str
      ocplab_tpm:
        description: Whether each node has an emulated TPM 2.0. The default is C(false).
        type: bool
      ocplab_spares:
        description: Groups of empty VMs on the cluster's network. Each VM has a Redfish BMC. Each group
          must have C(name) and C(count). A group may also have C(vcpus), C(memory), C(disk), C(disks),
          C(nics), C(host_devices), C(firmware) and C(cluster).
        type: raw
      ocplab_proxy:
        description: The URL of an HTTP proxy for the lab host and the nodes.
        type: str
      ocplab_no_proxy:
        description: The domains, addresses, subnets and ranges, such as C(10.1.*), that bypass the proxy.
          The cluster's own names and addresses always bypass the proxy.
        type: list
        elements: str
      ocplab_packages:
        description: 'The packages to install on the lab host instead of the usual packages. Give a mapping
          from a component to its packages, such as C({qemu-x86_64: [qemu-kvm]}). The file C(defaults/main.yml)
          of the role C(host_prep) lists the components and their usual packages.'
        type: raw
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
