---
# `make generate` writes this from plugins/module_utils/_model/variables.py.
argument_specs:
  main:
    short_description: Remove a cluster
    description: Deletes the resources that are on record for the cluster, and nothing else.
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
      ocplab_storage_dir:
        description: The directory on the lab host for the cached images and the VMs' disks. The default
          is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_keep_images:
        description: Whether C(destroy) leaves a restored cluster's base disks in the cache, for the next
          C(restore). The default is C(false).
        type: bool
      ocplab_copies:
        description: The number of copies that C(restore) makes, up to 100. The copies are named C(NAME-1),
          C(NAME-2) and so on. With this variable, C(destroy) removes these copies, and does not remove
          the cluster NAME.
        type: int
      ocplab_asset_dir:
        description: For a cluster that this collection did not make, the path of the installer's directory
          on the lab host.
        type: str
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
  reap:
    short_description: Destroy the clusters whose time has run out
    description: Destroys each cluster whose ocplab_expires has passed, whoever owns it. Skips a cluster
      that a job is using.
    options:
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
      ocplab_keep_images:
        description: Whether C(destroy) leaves a restored cluster's base disks in the cache, for the next
          C(restore). The default is C(false).
        type: bool
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
  prune:
    short_description: Free disk space
    description: Removes cached images and tools that nothing depends on.
    options:
      ocplab_state_dir:
        description: The directory on the lab host for the clusters' records and credentials. The default
          is the directory that libvirt's metadata names for the cluster, else C(/var/lib/ocplab).
        type: str
      ocplab_storage_dir:
        description: The directory on the lab host for the cached images and the VMs' disks. The default
          is C(/var/lib/libvirt/images/ocplab).
        type: str
      ocplab_timeout:
        description: The deadline for the job, such as C(90m). The default is C(2h), and C(4h) for C(upgrade).
          The default deadline is extended while the guests download or write, up to 12 hours. A deadline
          that you give is never extended. A C(create) that resumes an install keeps the deadline that
          you gave.
        type: str
      ocplab_prune_paths:
        description: The cache directories on the lab host that C(prune) cleans. The default is the collection's
          cache and the installer's caches.
        type: list
        elements: str
      ocplab_prune_max_age:
        description: C(prune) removes the cached images and tools that have not been used for this long,
          such as C(30d).
        type: str
      ocplab_prune_max_size:
        description: C(prune) removes cached images and tools until their total size is at most this size,
          such as C(20G).
        type: str
      ocplab_prune_min_free:
        description: C(prune) removes cached images and tools until their file system has this much free
          space, such as C(50G).
        type: str
      ocplab_prune_keep_latest:
        description: C(prune) keeps this number of the most recently used images, and the same number
          of tools. If you set no other limit, C(prune) removes all other images and tools that are not
          in use.
        type: int
      ocplab_prune_orphans:
        description: Whether C(prune) removes the directories in C(/var/lib/libvirt/openshift-images)
          that no VM uses. The installer's old libvirt platform left these directories. The default is
          C(false).
        type: bool
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
