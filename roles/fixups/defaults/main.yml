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

# For a cluster that this collection did not make, the path of the installer's directory on the lab host.
# ocplab_asset_dir:

# For a cluster that this collection did not make, the path of the cluster's kubeconfig on the lab host.
# ocplab_kubeconfig:

# For a cluster that this collection did not make, the path of oc on the lab host. The default is the oc on `PATH`.
# ocplab_oc:

# For a cluster that this collection did not make, the machines that may join the cluster. Each machine has `name` and
# `addresses`.
# ocplab_nodes:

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

# The SSH public keys that may log in to the nodes. Give the keys, or the paths of key files on the controller. The
# default is the public keys of the user on the controller.
# ocplab_ssh_keys: []

# Whether the given variables are the cluster's whole definition. If true, a setting that you leave out returns to its
# default, where the setting can change. Add-ons that the collection has added and that you no longer list are
# removed.
# ocplab_exclusive: false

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

# The paths of logs, log bundles or directories on the lab host for `doctor` to examine.
# ocplab_logs: []
