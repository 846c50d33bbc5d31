---
# `make generate` writes this from plugins/module_utils/_model/variables.py.
argument_specs:
  main:
    short_description: Create, resume or scale a cluster
    description: Ends with a healthy cluster that has its add-ons. A variable that is not set keeps its
      recorded value.
    options:
      ocplab_name:
        description: The name of the cluster, which must be a DNS label. The default is C(lab). For C(destroy)
          and C(revert), there is no default.
        type: str
      ocplab_state_dir:
        description: The directory on the lab host for the clusters' records and credentials. The default
          is the directory that libvirt's metadata names for the cluster, else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: The login name of the cluster's owner. To work on another user's cluster, give that
          user's name. The default is the user who logged in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          The default deadline is extended while the guests download or write, up to 12 hours. A deadline
          that you give is never extended. A C(create) that resumes an install keeps the deadline that
          you gave.
        type: str
      ocplab_release:
        description: The release, as a channel, a minor version in quotes, an exact version, the URL of
          a release.txt or a pull spec. If you give no release, a single-master OKD cluster gets the newest
          stable release that installs in place. The default is C(stable).
        type: str
      ocplab_distribution:
        description: The distribution, C(okd) or C(ocp). The default is the distribution that the release
          implies, else C(okd).
        type: str
      ocplab_architecture:
        description: The architecture of the release. Set C(multi) for a multi-arch OCP release. The default
          is the architecture of the lab host.
        type: str
      ocplab_masters:
        description: The number of masters, 1 or 3. The default is C(1).
        type: int
      ocplab_workers:
        description: The number of workers, from 0 to 200. To scale an existing cluster, give another
          number. The default is C(0).
        type: int
      ocplab_method:
        description: The install method. C(in-place) boots the only master from a live ISO. C(bootstrap)
          uses a temporary bootstrap VM. The default is C(in-place) for one master, if the release is
          known to install in place. Otherwise the default is C(bootstrap).
        type: str
      ocplab_master_vcpus:
        description: The number of vCPUs of each master. With three masters, the default is 4. With one
          master, the default is 8. From release 4.22 on, a single master gets as many vCPUs as the lab
          host has CPUs, at least 4 and at most 8.
        type: int
      ocplab_master_memory:
        description: The memory of each master. The default is 16G. For an in-place install of release
          4.19 or later, the default is 20G. From release 4.21 on, an in-place install also works with
          16G.
        type: str
      ocplab_master_disk:
        description: The size of each master's thin-provisioned system disk. The default is 100G with
          three masters, and 120G with one master.
        type: str
      ocplab_master_disks:
        description: The sizes of each master's extra disks, such as C([100G, 50G]).
        type: raw
      ocplab_master_nics:
        description: 'Each master''s extra NICs, such as C([{network: san}, {bridge: br0}]).'
        type: raw
      ocplab_worker_vcpus:
        description: The number of vCPUs of each worker. The default is 2.
        type: int
      ocplab_worker_memory:
        description: The memory of each worker. The default is 8G.
        type: str
      ocplab_worker_disk:
        description: The size of each worker's thin-provisioned system disk. You cannot change the size
          while the cluster has workers. The default is 100G.
        type: str
      ocplab_worker_disks:
        description: The sizes of each worker's extra disks, such as C([100G, 50G]).
        type: raw
      ocplab_worker_nics:
        description: 'Each worker''s extra NICs, such as C([{network: san}, {bridge: br0}]). You cannot
          change the NICs while the cluster has workers.'
        type: raw
      ocplab_pools:
        description: Extra pools of workers, each pool with its own settings. Each pool must have C(name)
          and C(count). A pool may also have C(vcpus), C(memory), C(disk), C(disks), C(nics), C(labels),
          C(taints) and C(host_devices).
        type: raw
      ocplab_spares:
        description: Groups of empty VMs on the cluster's network. Each VM has a Redfish BMC. Each group
          must have C(name) and C(count). A group may also have C(vcpus), C(memory), C(disk), C(disks),
          C(nics), C(host_devices), C(firmware) and C(cluster).
        type: raw
      ocplab_firmware:
        description: The firmware of the VMs, C(bios), C(uefi) or C(secure-boot). The default is C(bios)
          on x86_64, and C(uefi) on aarch64.
        type: str
      ocplab_tpm:
        description: Whether each node has an emulated TPM 2.0. The default is C(false).
        type: bool
      ocplab_disk_cache:
        description: The cache mode of the VMs' disks, C(safe) or C(unsafe). C(unsafe) ignores the guests'
          flush requests, which is faster on a slow disk. With C(unsafe), a crash of the lab host can
          ruin the cluster. The default is C(safe).
        type: str
      ocplab_bootstrap_vcpus:
        description: The number of vCPUs of the bootstrap VM. The default is 4.
        type: int
      ocplab_bootstrap_memory:
        description: The memory of the bootstrap VM. The default is 8G.
        type: str
      ocplab_bootstrap_disk:
        description: The size of the bootstrap VM's thin-provisioned disk. The default is 100G.
        type: str
      ocplab_base_domain:
        description: The base DNS domain. The cluster's domain is C(NAME.BASE_DOMAIN), where NAME is the
          name of the cluster. With C(sslip.io) or C(nip.io), the cluster's reachable address is added
          before the base domain. The cluster's names then resolve on every machine. The default is C(ocplab.test).
        type: str
      ocplab_network:
        description: The kind of network, C(nat) or C(routed). With C(nat), only the lab host reaches
          the nodes. With C(routed), the LAN reaches the nodes at their own addresses. C(routed) needs
          C(ocplab_subnet). The default is C(nat).
        type: str
      ocplab_open_ports:
        description: The TCP ports of the nodes that the LAN may reach on a routed network. You can give
          a range, such as C(30000-32767). Ports 22623 and 22624 always stay closed. The default is C(["22",
          "80", "443", "6443"]).
        type: list
        elements: str
      ocplab_subnet:
        description: The IPv4 subnet of the cluster's network, from /16 to /26. The default is the first
          free /24, starting at 192.168.126.0. The nodes of a copy keep the addresses of the saved cluster.
          The lab host reaches these nodes at other addresses, which come from this subnet.
        type: str
      ocplab_dual_stack:
        description: Whether the cluster has IPv6 in addition to IPv4. The default is C(false).
        type: bool
      ocplab_subnet6:
        description: The IPv6 subnet of the cluster's network, a /64. Giving an IPv6 subnet switches dual
          stack on. The default for dual stack is a random unique local subnet.
        type: str
      ocplab_storage_dir:
        description: The directory on the lab host for the cached images and the VMs' disks. The default
          is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_ssh_keys:
        description: The SSH public keys that may log in to the nodes. Give the keys, or the paths of
          key files on the controller. The default is the public keys of the user on the controller.
        type: list
        elements: str
      ocplab_installer:
        description: The path of your own openshift-install on the lab host. The default is the installer
          of the release.
        type: str
      ocplab_skip_checks:
        description: The names of the preflight checks to skip.
        type: list
        elements: str
      ocplab_autostart:
        description: Whether the cluster starts when the lab host boots. The default is C(false).
        type: bool
      ocplab_expires:
        description: When the playbook C(reap) may destroy the cluster. Give a length of time from now,
          such as C(2d), or the last day, such as C(2031-03-31). To extend the time, give another value.
          The default is C(never).
        type: str
      ocplab_expose:
        description: Whether other machines can reach the cluster through HAProxy on the lab host. The
          default is C(false).
        type: bool
      ocplab_expose_zones:
        description: More firewalld zones in which C(ocplab_expose) opens its ports. By default, C(ocplab_expose)
          opens the ports in each zone that is in use, except in closed zones such as C(drop).
        type: list
        elements: str
      ocplab_host_dnsmasq:
        description: Whether to switch NetworkManager on the lab host to dnsmasq, so that the names of
          all routes resolve on the lab host. This applies only to a lab host that would otherwise resolve
          the cluster's names from /etc/hosts. The default is C(false).
        type: bool
      ocplab_mirror_url:
        description: Your copy of Red Hat's download site for OCP, as a URL or a directory on the lab
          host. The default is Red Hat's site.
        type: str
      ocplab_graph_url:
        description: The URL of the update graph, which lists the OCP releases of each channel. The default
          is Red Hat's update graph.
        type: str
      ocplab_release_controller_url:
        description: The URL of the release controller, which lists OKD builds and nightly builds. The
          default is the public release controller for the distribution and the architecture.
        type: str
      ocplab_okd_download_url:
        description: The URL of the site with OKD's release files. The default is OKD's releases on GitHub.
        type: str
      ocplab_tools_source:
        description: The place to get openshift-install and oc from, as a URL or a directory on the lab
          host. The place must have the release's archives of both tools, and sha256sum.txt.
        type: str
      ocplab_boot_image_source:
        description: Your copy of the boot image or of the live ISO, as a URL or a path on the lab host.
          You can also name the directory that holds the copy.
        type: str
      ocplab_image_mirrors:
        description: The mirror registries to pull images from. Give a list of entries with C(source)
          and C(mirrors), or the paths of oc-mirror's files on the controller.
        type: raw
      ocplab_ca_file:
        description: The path of a PEM file on the controller with CAs for the lab host and the nodes
          to trust. You can also give the PEM text itself.
        type: str
      ocplab_signing_key_file:
        description: The path of an armored OpenPGP key on the controller, or the key itself. Releases
          may be signed with this key, in addition to Red Hat's keys.
        type: str
      ocplab_no_proxy:
        description: The domains, addresses, subnets and ranges, such as C(10.1.*), that bypass the proxy.
          The cluster's own names and addresses always bypass the proxy.
        type: list
        elements: str
      ocplab_pull_secret:
        description: The pull secret, as JSON text or a mapping. OKD needs no pull secret.
        type: raw
      ocplab_proxy:
        description: The URL of an HTTP proxy for the lab host and the nodes.
        type: str
      ocplab_install_config:
        description: The keys to merge into install-config.yaml. Give a mapping, YAML text or the path
          of a file on the controller.
        type: raw
      ocplab_pull_secret_file:
        description: The path of a file on the controller that holds the pull secret.
        type: str
      ocplab_users:
        description: 'The htpasswd users to add to the cluster, as a mapping of user names to passwords.
          To remove a user, give C({state: absent}) in the place of the password.'
        type: raw
      ocplab_admins:
        description: The users who get the role cluster-admin from the collection. This list replaces
          the list that you gave before.
        type: list
        elements: str
      ocplab_remove_ssh_keys:
        description: The SSH public keys to take off the nodes. Give the keys, or the paths of key files
          on the controller.
        type: list
        elements: str
      ocplab_tls_cert_file:
        description: The path of a PEM file on the controller with your own certificate and its chain.
          The certificate must be for C(*.apps), for C(api) or for both.
        type: raw
      ocplab_tls_key_file:
        description: The path of a PEM file on the controller with the private key for C(ocplab_tls_cert_file).
        type: str
      ocplab_storage_class:
        description: Set true to add a StorageClass that keeps volumes on the nodes' own disks. The new
          class becomes the default StorageClass, unless the cluster already has a default. Set false
          to remove the class. A class that has volumes is not removed.
        type: bool
      ocplab_storage_image:
        description: The pull spec of your copy of the provisioner image for C(ocplab_storage_class).
          The original image is C(docker.io/rancher/local-path-provisioner:v0.0.37).
        type: str
      ocplab_image_registry:
        description: Set true to switch the cluster's image registry on and to open the registry's route.
          With C(ocplab_storage_class), the registry keeps its images on a volume. Without storage, the
          images are lost with the registry's pod. Set false to switch the registry off again. The volume
          stays.
        type: bool
      ocplab_default_catalogs:
        description: Set false to switch the default catalog sources off. Set true to switch the default
          catalog sources on again.
        type: bool
      ocplab_operators:
        description: 'The operators to install. Each entry is a package name, or a mapping with C(name).
          A mapping may also have C(channel), C(catalog), C(namespace), C(version) and C(state). C(version)
          keeps the operator on that version. C(state: absent) removes the operator.'
        type: raw
      ocplab_manifests:
        description: Extra manifests to apply to the cluster. Give mappings, YAML text, or the paths of
          files and directories on the controller.
        type: raw
      ocplab_verify_signature:
        description: Whether a release must have a valid signature. The check applies to official OCP
          releases, and to the target release of any upgrade. The default is true. A C(create) that resumes
          an install keeps the value that you gave.
        type: bool
      ocplab_reset:
        description: The names of the recorded settings to return to their defaults, such as C([worker_memory,
          mirror_url]).
        type: list
        elements: str
      ocplab_exclusive:
        description: Whether the given variables are the cluster's whole definition. If true, a setting
          that you leave out returns to its default, where the setting can change. Add-ons that the collection
          has added and that you no longer list are removed. The default is C(false).
        type: bool
      ocplab_discard_volumes:
        description: Whether scaling down or C(replace) may remove a worker that holds local volumes,
          or a spare machine that has been written to. That data is lost. The default is C(false).
        type: bool
      ocplab_prepare_host:
        description: Whether to install missing packages and start libvirt on the lab host. The default
          is C(true).
        type: bool
      ocplab_packages:
        description: 'The packages to install on the lab host instead of the usual packages. Give a mapping
          from a component to its packages, such as C({qemu-x86_64: [qemu-kvm]}). The file C(defaults/main.yml)
          of the role C(host_prep) lists the components and their usual packages.'
        type: raw
      ocplab_settle_time:
        description: How long a cluster has to stay healthy after a boot or an add-on, before the job
          ends. The default is C(30s).
        type: str
      ocplab_fetch_kubeconfig:
        description: A directory on the controller to copy the cluster's kubeconfig and CA to. The files
          are named C(HOST-NAME.kubeconfig) and C(HOST-NAME.ca.crt). A cluster that other machines can
          reach also gets C(HOST-NAME.hosts). For a cluster that was restored as a copy, all files go
          into the folder C(HOST-NAME). The directory is created if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Your own diagnosis rules, as mappings or as paths of files on the controller.
        type: raw
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
  preflight:
    short_description: Find what would stop an install
    description: Lists every problem that would stop an install, and changes nothing.
    options:
      ocplab_name:
        description: The name of the cluster, which must be a DNS label. The default is C(lab). For C(destroy)
          and C(revert), there is no default.
        type: str
      ocplab_state_dir:
        description: The directory on the lab host for the clusters' records and credentials. The default
          is the directory that libvirt's metadata names for the cluster, else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: The login name of the cluster's owner. To work on another user's cluster, give that
          user's name. The default is the user who logged in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          The default deadline is extended while the guests download or write, up to 12 hours. A deadline
          that you give is never extended. A C(create) that resumes an install keeps the deadline that
          you gave.
        type: str
      ocplab_release:
        description: The release, as a channel, a minor version in quotes, an exact version, the URL of
          a release.txt or a pull spec. If you give no release, a single-master OKD cluster gets the newest
          stable release that installs in place. The default is C(stable).
        type: str
      ocplab_distribution:
        description: The distribution, C(okd) or C(ocp). The default is the distribution that the release
          implies, else C(okd).
        type: str
      ocplab_architecture:
        description: The architecture of the release. Set C(multi) for a multi-arch OCP release. The default
          is the architecture of the lab host.
        type: str
      ocplab_masters:
        description: The number of masters, 1 or 3. The default is C(1).
        type: int
      ocplab_workers:
        description: The number of workers, from 0 to 200. To scale an existing cluster, give another
          number. The default is C(0).
        type: int
      ocplab_method:
        description: The install method. C(in-place) boots the only master from a live ISO. C(bootstrap)
          uses a temporary bootstrap VM. The default is C(in-place) for one master, if the release is
          known to install in place. Otherwise the default is C(bootstrap).
        type: str
      ocplab_master_vcpus:
        description: The number of vCPUs of each master. With three masters, the default is 4. With one
          master, the default is 8. From release 4.22 on, a single master gets as many vCPUs as the lab
          host has CPUs, at least 4 and at most 8.
        type: int
      ocplab_master_memory:
        description: The memory of each master. The default is 16G. For an in-place install of release
          4.19 or later, the default is 20G. From release 4.21 on, an in-place install also works with
          16G.
        type: str
      ocplab_master_disk:
        description: The size of each master's thin-provisioned system disk. The default is 100G with
          three masters, and 120G with one master.
        type: str
      ocplab_master_disks:
        description: The sizes of each master's extra disks, such as C([100G, 50G]).
        type: raw
      ocplab_master_nics:
        description: 'Each master''s extra NICs, such as C([{network: san}, {bridge: br0}]).'
        type: raw
      ocplab_worker_vcpus:
        description: The number of vCPUs of each worker. The default is 2.
        type: int
      ocplab_worker_memory:
        description: The memory of each worker. The default is 8G.
        type: str
      ocplab_worker_disk:
        description: The size of each worker's thin-provisioned system disk. You cannot change the size
          while the cluster has workers. The default is 100G.
        type: str
      ocplab_worker_disks:
        description: The sizes of each worker's extra disks, such as C([100G, 50G]).
        type: raw
      ocplab_worker_nics:
        description: 'Each worker''s extra NICs, such as C([{network: san}, {bridge: br0}]). You cannot
          change the NICs while the cluster has workers.'
        type: raw
      ocplab_pools:
        description: Extra pools of workers, each pool with its own settings. Each pool must have C(name)
          and C(count). A pool may also have C(vcpus), C(memory), C(disk), C(disks), C(nics), C(labels),
          C(taints) and C(host_devices).
        type: raw
      ocplab_spares:
        description: Groups of empty VMs on the cluster's network. Each VM has a Redfish BMC. Each group
          must have C(name) and C(count). A group may also have C(vcpus), C(memory), C(disk), C(disks),
          C(nics), C(host_devices), C(firmware) and C(cluster).
        type: raw
      ocplab_firmware:
        description: The firmware of the VMs, C(bios), C(uefi) or C(secure-boot). The default is C(bios)
          on x86_64, and C(uefi) on aarch64.
        type: str
      ocplab_tpm:
        description: Whether each node has an emulated TPM 2.0. The default is C(false).
        type: bool
      ocplab_disk_cache:
        description: The cache mode of the VMs' disks, C(safe) or C(unsafe). C(unsafe) ignores the guests'
          flush requests, which is faster on a slow disk. With C(unsafe), a crash of the lab host can
          ruin the cluster. The default is C(safe).
        type: str
      ocplab_bootstrap_vcpus:
        description: The number of vCPUs of the bootstrap VM. The default is 4.
        type: int
      ocplab_bootstrap_memory:
        description: The memory of the bootstrap VM. The default is 8G.
        type: str
      ocplab_bootstrap_disk:
        description: The size of the bootstrap VM's thin-provisioned disk. The default is 100G.
        type: str
      ocplab_base_domain:
        description: The base DNS domain. The cluster's domain is C(NAME.BASE_DOMAIN), where NAME is the
          name of the cluster. With C(sslip.io) or C(nip.io), the cluster's reachable address is added
          before the base domain. The cluster's names then resolve on every machine. The default is C(ocplab.test).
        type: str
      ocplab_network:
        description: The kind of network, C(nat) or C(routed). With C(nat), only the lab host reaches
          the nodes. With C(routed), the LAN reaches the nodes at their own addresses. C(routed) needs
          C(ocplab_subnet). The default is C(nat).
        type: str
      ocplab_open_ports:
        description: The TCP ports of the nodes that the LAN may reach on a routed network. You can give
          a range, such as C(30000-32767). Ports 22623 and 22624 always stay closed. The default is C(["22",
          "80", "443", "6443"]).
        type: list
        elements: str
      ocplab_subnet:
        description: The IPv4 subnet of the cluster's network, from /16 to /26. The default is the first
          free /24, starting at 192.168.126.0. The nodes of a copy keep the addresses of the saved cluster.
          The lab host reaches these nodes at other addresses, which come from this subnet.
        type: str
      ocplab_dual_stack:
        description: Whether the cluster has IPv6 in addition to IPv4. The default is C(false).
        type: bool
      ocplab_subnet6:
        description: The IPv6 subnet of the cluster's network, a /64. Giving an IPv6 subnet switches dual
          stack on. The default for dual stack is a random unique local subnet.
        type: str
      ocplab_storage_dir:
        description: The directory on the lab host for the cached images and the VMs' disks. The default
          is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_ssh_keys:
        description: The SSH public keys that may log in to the nodes. Give the keys, or the paths of
          key files on the controller. The default is the public keys of the user on the controller.
        type: list
        elements: str
      ocplab_installer:
        description: The path of your own openshift-install on the lab host. The default is the installer
          of the release.
        type: str
      ocplab_skip_checks:
        description: The names of the preflight checks to skip.
        type: list
        elements: str
      ocplab_autostart:
        description: Whether the cluster starts when the lab host boots. The default is C(false).
        type: bool
      ocplab_expires:
        description: When the playbook C(reap) may destroy the cluster. Give a length of time from now,
          such as C(2d), or the last day, such as C(2031-03-31). To extend the time, give another value.
          The default is C(never).
        type: str
      ocplab_expose:
        description: Whether other machines can reach the cluster through HAProxy on the lab host. The
          default is C(false).
        type: bool
      ocplab_expose_zones:
        description: More firewalld zones in which C(ocplab_expose) opens its ports. By default, C(ocplab_expose)
          opens the ports in each zone that is in use, except in closed zones such as C(drop).
        type: list
        elements: str
      ocplab_host_dnsmasq:
        description: Whether to switch NetworkManager on the lab host to dnsmasq, so that the names of
          all routes resolve on the lab host. This applies only to a lab host that would otherwise resolve
          the cluster's names from /etc/hosts. The default is C(false).
        type: bool
      ocplab_mirror_url:
        description: Your copy of Red Hat's download site for OCP, as a URL or a directory on the lab
          host. The default is Red Hat's site.
        type: str
      ocplab_graph_url:
        description: The URL of the update graph, which lists the OCP releases of each channel. The default
          is Red Hat's update graph.
        type: str
      ocplab_release_controller_url:
        description: The URL of the release controller, which lists OKD builds and nightly builds. The
          default is the public release controller for the distribution and the architecture.
        type: str
      ocplab_okd_download_url:
        description: The URL of the site with OKD's release files. The default is OKD's releases on GitHub.
        type: str
      ocplab_tools_source:
        description: The place to get openshift-install and oc from, as a URL or a directory on the lab
          host. The place must have the release's archives of both tools, and sha256sum.txt.
        type: str
      ocplab_boot_image_source:
        description: Your copy of the boot image or of the live ISO, as a URL or a path on the lab host.
          You can also name the directory that holds the copy.
        type: str
      ocplab_image_mirrors:
        description: The mirror registries to pull images from. Give a list of entries with C(source)
          and C(mirrors), or the paths of oc-mirror's files on the controller.
        type: raw
      ocplab_ca_file:
        description: The path of a PEM file on the controller with CAs for the lab host and the nodes
          to trust. You can also give the PEM text itself.
        type: str
      ocplab_signing_key_file:
        description: The path of an armored OpenPGP key on the controller, or the key itself. Releases
          may be signed with this key, in addition to Red Hat's keys.
        type: str
      ocplab_no_proxy:
        description: The domains, addresses, subnets and ranges, such as C(10.1.*), that bypass the proxy.
          The cluster's own names and addresses always bypass the proxy.
        type: list
        elements: str
      ocplab_pull_secret:
        description: The pull secret, as JSON text or a mapping. OKD needs no pull secret.
        type: raw
      ocplab_proxy:
        description: The URL of an HTTP proxy for the lab host and the nodes.
        type: str
      ocplab_install_config:
        description: The keys to merge into install-config.yaml. Give a mapping, YAML text or the path
          of a file on the controller.
        type: raw
      ocplab_pull_secret_file:
        description: The path of a file on the controller that holds the pull secret.
        type: str
      ocplab_users:
        description: 'The htpasswd users to add to the cluster, as a mapping of user names to passwords.
          To remove a user, give C({state: absent}) in the place of the password.'
        type: raw
      ocplab_admins:
        description: The users who get the role cluster-admin from the collection. This list replaces
          the list that you gave before.
        type: list
        elements: str
      ocplab_remove_ssh_keys:
        description: The SSH public keys to take off the nodes. Give the keys, or the paths of key files
          on the controller.
        type: list
        elements: str
      ocplab_tls_cert_file:
        description: The path of a PEM file on the controller with your own certificate and its chain.
          The certificate must be for C(*.apps), for C(api) or for both.
        type: raw
      ocplab_tls_key_file:
        description: The path of a PEM file on the controller with the private key for C(ocplab_tls_cert_file).
        type: str
      ocplab_storage_class:
        description: Set true to add a StorageClass that keeps volumes on the nodes' own disks. The new
          class becomes the default StorageClass, unless the cluster already has a default. Set false
          to remove the class. A class that has volumes is not removed.
        type: bool
      ocplab_storage_image:
        description: The pull spec of your copy of the provisioner image for C(ocplab_storage_class).
          The original image is C(docker.io/rancher/local-path-provisioner:v0.0.37).
        type: str
      ocplab_image_registry:
        description: Set true to switch the cluster's image registry on and to open the registry's route.
          With C(ocplab_storage_class), the registry keeps its images on a volume. Without storage, the
          images are lost with the registry's pod. Set false to switch the registry off again. The volume
          stays.
        type: bool
      ocplab_default_catalogs:
        description: Set false to switch the default catalog sources off. Set true to switch the default
          catalog sources on again.
        type: bool
      ocplab_operators:
        description: 'The operators to install. Each entry is a package name, or a mapping with C(name).
          A mapping may also have C(channel), C(catalog), C(namespace), C(version) and C(state). C(version)
          keeps the operator on that version. C(state: absent) removes the operator.'
        type: raw
      ocplab_manifests:
        description: Extra manifests to apply to the cluster. Give mappings, YAML text, or the paths of
          files and directories on the controller.
        type: raw
      ocplab_verify_signature:
        description: Whether a release must have a valid signature. The check applies to official OCP
          releases, and to the target release of any upgrade. The default is true. A C(create) that resumes
          an install keeps the value that you gave.
        type: bool
      ocplab_reset:
        description: The names of the recorded settings to return to their defaults, such as C([worker_memory,
          mirror_url]).
        type: list
        elements: str
      ocplab_exclusive:
        description: Whether the given variables are the cluster's whole definition. If true, a setting
          that you leave out returns to its default, where the setting can change. Add-ons that the collection
          has added and that you no longer list are removed. The default is C(false).
        type: bool
      ocplab_discard_volumes:
        description: Whether scaling down or C(replace) may remove a worker that holds local volumes,
          or a spare machine that has been written to. That data is lost. The default is C(false).
        type: bool
      ocplab_prepare_host:
        description: Whether to install missing packages and start libvirt on the lab host. The default
          is C(true).
        type: bool
      ocplab_packages:
        description: 'The packages to install on the lab host instead of the usual packages. Give a mapping
          from a component to its packages, such as C({qemu-x86_64: [qemu-kvm]}). The file C(defaults/main.yml)
          of the role C(host_prep) lists the components and their usual packages.'
        type: raw
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
