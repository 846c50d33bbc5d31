---
# A survey gives every value as text, so the types are loose. The modules check each value and name the fault.
argument_specs:
  main:
    short_description: List the clusters
    description: Prints one table for the host, and changes nothing.
    options:
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_storage_dir:
        type: str
        description: Where images and disks are. The default is V(/var/lib/libvirt/images/ocplab).
  stop:
    short_description: Stop a cluster
    description: Shuts the guests down gracefully, workers first.
    options:
      ocplab_name:
        type: str
        description: The cluster, a DNS label. The default is V(lab), except for destroy and revert, which have none.
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_timeout:
        type: raw
        description: The deadline for the job, such as V(90m). The default is V(2h).
  start:
    short_description: Start a cluster
    description: Starts the network and the VMs, renews expired node certificates, and waits for health.
    options:
      ocplab_name:
        type: str
        description: The cluster, a DNS label. The default is V(lab), except for destroy and revert, which have none.
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_timeout:
        type: raw
        description: The deadline for the job, such as V(90m). The default is V(2h).
      ocplab_autostart:
        type: raw
        description: Whether the cluster starts with the host. The default is false.
      ocplab_fetch_kubeconfig:
        type: str
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
  snapshot:
    short_description: Take or delete a snapshot
    description: Shuts a running cluster down for the snapshot, and starts it again.
    options:
      ocplab_name:
        type: str
        description: The cluster, a DNS label. The default is V(lab), except for destroy and revert, which have none.
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_timeout:
        type: raw
        description: The deadline for the job, such as V(90m). The default is V(2h).
      ocplab_snapshot:
        type: raw
        description: The snapshot's name.
      ocplab_snapshot_state:
        type: str
        description: V(absent) deletes the snapshot. The default is V(present).
  revert:
    short_description: Return a cluster to a snapshot
    description: Gives up everything since the snapshot, and waits for health.
    options:
      ocplab_name:
        type: str
        description: The cluster, a DNS label. The default is V(lab), except for destroy and revert, which have none.
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_timeout:
        type: raw
        description: The deadline for the job, such as V(90m). The default is V(2h).
      ocplab_snapshot:
        type: raw
        description: The snapshot's name.
