---
# A survey gives every value as text, so the types are loose. The modules check each value and name the fault.
argument_specs:
  main:
    short_description: Remove a cluster
    description: Removes all that the cluster owns and nothing else. The cache stays.
    options:
      ocplab_name:
        type: str
        description: The cluster, a DNS label. The default is V(lab), except for destroy and revert, which have none.
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_asset_dir:
        type: str
        description: For a cluster made by other means, the installer's directory on the lab host.
  prune:
    short_description: Reclaim disk
    description: Removes cached images and tools that nothing depends on.
    options:
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_storage_dir:
        type: str
        description: Where images and disks are. The default is V(/var/lib/libvirt/images/ocplab).
      ocplab_prune_paths:
        type: raw
        description: The caches. The default is the collection's and the installer's.
      ocplab_prune_max_age:
        type: raw
        description: Remove what has not been used for this long, such as V(30d).
      ocplab_prune_max_size:
        type: raw
        description: Remove until the caches hold at most this, such as V(20G).
      ocplab_prune_min_free:
        type: raw
        description: Remove until this much is free.
      ocplab_prune_keep_latest:
        type: raw
        description: Keep this many of the latest images and tools. Alone, it removes the rest.
      ocplab_prune_orphans:
        type: raw
        description: Whether to remove unused directories under openshift-images. The default is false.
