---
# `make generate` writes this from plugins/module_utils/_model/variables.py.
argument_specs:
  main:
    short_description: List the clusters
    description: Prints one table for the host, and changes nothing.
    options:
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_storage_dir:
        description: Where images and disks are. The default is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
  stop:
    short_description: Stop a cluster
    description: Shuts the guests down gracefully, workers first.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
  start:
    short_description: Start a cluster
    description: Starts the network and the VMs, renews expired node certificates, and waits for health.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_autostart:
        description: Whether the cluster starts with the host. The default is C(false).
        type: bool
      ocplab_skip_checks:
        description: Names of preflight checks to pass over.
        type: list
        elements: str
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
  snapshot:
    short_description: Take or delete a snapshot
    description: Shuts a running cluster down for the snapshot, and starts it again.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_snapshot:
        description: The snapshot's name.
        type: str
      ocplab_snapshot_state:
        description: C(present) keeps a snapshot of that name, C(latest) replaces it, and C(absent) deletes
          it. With none, a name that is taken fails.
        type: str
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
  revert:
    short_description: Return a cluster to a snapshot
    description: Gives up everything since the snapshot, and waits for health.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_snapshot:
        description: The snapshot's name.
        type: str
      ocplab_skip_checks:
        description: Names of preflight checks to pass over.
        type: list
        elements: str
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
  upgrade:
    short_description: Upgrade a cluster
    description: Checks the way to the release, takes a snapshot, and waits until every node has it.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_release:
        description: A channel, a quoted minor, a version, a release.txt URL or a pull spec. With none,
          one OKD node gets the newest that installs in place. The default is C(stable).
        type: str
      ocplab_verify_signature:
        description: Whether an official OCP release must have a valid signature. The default is true.
          A C(create) that resumes keeps it.
        type: bool
      ocplab_tools_source:
        description: A URL, or a directory on the lab host, with the release's two archives and sha256sum.txt.
        type: str
      ocplab_upgrade_snapshot:
        description: Whether C(upgrade) first takes the snapshot C(before-VERSION). The default is C(true).
        type: bool
      ocplab_snapshot_state:
        description: C(present) keeps a snapshot of that name, C(latest) replaces it, and C(absent) deletes
          it. With none, a name that is taken fails.
        type: str
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
  save:
    short_description: Save a cluster to one file
    description: A running cluster is down only for a snapshot. The file holds the pull secret and the
      cluster's keys.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_archive:
        description: The file on the lab host that C(save) writes and C(restore) reads. For that, also
          a URL.
        type: str
      ocplab_overwrite:
        description: Whether C(save) may replace a file that exists. The default is C(false).
        type: bool
      ocplab_snapshot:
        description: The snapshot's name.
        type: str
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
  restore:
    short_description: Make a cluster again from an archive
    description: Needs no registry or mirror, and ends with a healthy cluster. It never overwrites one.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_archive:
        description: The file on the lab host that C(save) writes and C(restore) reads. For that, also
          a URL.
        type: str
      ocplab_ca_file:
        description: A PEM file on the controller with CAs for the lab host and the nodes to trust.
        type: str
      ocplab_proxy:
        description: An HTTP proxy for the lab host and the nodes.
        type: str
      ocplab_no_proxy:
        description: Domains, addresses and subnets that bypass the proxy. The cluster's own always do.
        type: list
        elements: str
      ocplab_storage_dir:
        description: Where images and disks are. The default is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_skip_checks:
        description: Names of preflight checks to pass over.
        type: list
        elements: str
      ocplab_autostart:
        description: Whether the cluster starts with the host. The default is C(false).
        type: bool
      ocplab_expose:
        description: Whether other machines can reach the cluster through HAProxy on the host. The default
          is C(false).
        type: bool
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
  replace:
    short_description: Give a worker a fresh system
    description: Drains it if it is alive. It keeps its name, its address and its extra disks.
    options:
      ocplab_name:
        description: The cluster, a DNS label. The default is C(lab), except for destroy and revert, which
          have none.
        type: str
      ocplab_state_dir:
        description: Where records and credentials are. The default is where libvirt's metadata says,
          else C(/var/lib/ocplab).
        type: str
      ocplab_owner:
        description: To change someone else's cluster, their login name. The default is the user who logged
          in.
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          A C(create) that resumes keeps it.
        type: str
      ocplab_node:
        description: The worker that C(replace) gives a fresh system.
        type: str
      ocplab_skip_checks:
        description: Names of preflight checks to pass over.
        type: list
        elements: str
      ocplab_prepare_host:
        description: Whether to install packages and start libvirt if needed. The default is C(true).
        type: bool
      ocplab_fetch_kubeconfig:
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
          It is made if needed.
        type: str
      ocplab_diagnosis_rules:
        description: Diagnosis rules of your own, as mappings or files on the controller.
        type: raw
