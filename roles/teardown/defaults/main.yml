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

# The directory on the lab host for the cached images and the VMs' disks.
# ocplab_storage_dir: "/var/lib/libvirt/images/ocplab"

# Whether `destroy` leaves a restored cluster's base disks in the cache, for the next `restore`.
# ocplab_keep_images: false

# The number of copies that `restore` makes, up to 100. The copies are named `NAME-1`, `NAME-2` and so on. With this
# variable, `destroy` removes these copies, and does not remove the cluster NAME.
# ocplab_copies:

# For a cluster that this collection did not make, the path of the installer's directory on the lab host.
# ocplab_asset_dir:

# The path of a JSON file on the controller. The file gets the job's result, or the failure with its findings.
# ocplab_result_file:

# The cache directories on the lab host that `prune` cleans. The default is the collection's cache and the installer's
# caches.
# ocplab_prune_paths:

# `prune` removes the cached images and tools that have not been used for this long, such as `30d`.
# ocplab_prune_max_age:

# `prune` removes cached images and tools until their total size is at most this size, such as `20G`.
# ocplab_prune_max_size:

# `prune` removes cached images and tools until their file system has this much free space, such as `50G`.
# ocplab_prune_min_free:

# `prune` keeps this number of the most recently used images, and the same number of tools. If you set no other limit,
# `prune` removes all other images and tools that are not in use.
# ocplab_prune_keep_latest:

# Whether `prune` removes the directories in `/var/lib/libvirt/openshift-images` that no VM uses. The installer's old
# libvirt platform left these directories.
# ocplab_prune_orphans: false
