---
# `make generate` writes this from plugins/module_utils/_model/variables.py.
argument_specs:
  main:
    short_description: Apply the fix-ups to a cluster
    description: Applies the add-ons, approves the nodes' certificate requests, and waits until the cluster
      is healthy.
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
      ocplab_asset_dir:
        description: For a cluster that this collection did not make, the path of the installer's directory
          on the lab host.
        type: str
      ocplab_kubeconfig:
        description: For a cluster that this collection did not make, the path of the cluster's kubeconfig
          on the lab host.
        type: str
      ocplab_oc:
        description: For a cluster that this collection did not make, the path of oc on the lab host.
          The default is the oc on C(PATH).
        type: str
      ocplab_nodes:
        description: For a cluster that this collection did not make, the machines that may join the cluster.
          Each machine has C(name) and C(addresses).
        type: raw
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
      ocplab_ssh_keys:
        description: The SSH public keys that may log in to the nodes. Give the keys, or the paths of
          key files on the controller. The default is the public keys of the user on the controller.
        type: list
        elements: str
      ocplab_exclusive:
        description: Whether the given variables are the cluster's whole definition. If true, a setting
          that you leave out returns to its default, where the setting can change. Add-ons that the collection
          has added and that you no longer list are removed. The default is C(false).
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
  doctor:
    short_description: Explain what is wrong
    description: Examines a cluster or logs, and changes nothing.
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
      ocplab_asset_dir:
        description: For a cluster that this collection did not make, the path of the installer's directory
          on the lab host.
        type: str
      ocplab_kubeconfig:
        description: For a cluster that this collection did not make, the path of the cluster's kubeconfig
          on the lab host.
        type: str
      ocplab_oc:
        description: For a cluster that this collection did not make, the path of oc on the lab host.
          The default is the oc on C(PATH).
        type: str
      ocplab_logs:
        description: The paths of logs, log bundles or directories on the lab host for C(doctor) to examine.
        type: list
        elements: str
      ocplab_diagnosis_rules:
        description: Your own diagnosis rules, as mappings or as paths of files on the controller.
        type: raw
      ocplab_result_file:
        description: The path of a JSON file on the controller. The file gets the job's result, or the
          failure with its findings.
        type: str
