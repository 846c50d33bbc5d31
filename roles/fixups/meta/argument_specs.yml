---
# A survey gives every value as text, so the types are loose. The modules check each value and name the fault.
argument_specs:
  main:
    short_description: Apply the fix-ups to a cluster
    description: >-
      Approves its nodes' certificate requests, keeps its routes' DNS on the routers, waits for health, and makes the
      changes that are asked for.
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
      ocplab_users:
        type: raw
        description: htpasswd users to add, as a mapping of names to passwords.
      ocplab_admins:
        type: raw
        description: The users who get cluster-admin from the collection. The list replaces the last one.
      ocplab_image_registry:
        type: raw
        description: True switches the image registry on, with ephemeral storage unless it has some.
      ocplab_default_catalogs:
        type: raw
        description: False switches the default catalog sources off, and true on again.
      ocplab_manifests:
        type: raw
        description: Extra manifests, as mappings, YAML text, or files and directories on the controller.
      ocplab_fetch_kubeconfig:
        type: str
        description: A directory on the controller that gets the kubeconfig, as C(HOST-NAME.kubeconfig).
      ocplab_asset_dir:
        type: str
        description: For a cluster made by other means, the installer's directory on the lab host.
      ocplab_kubeconfig:
        type: str
        description: For a cluster made by other means, its kubeconfig on the lab host.
      ocplab_oc:
        type: str
        description: For a cluster made by other means, the path of oc. The default is the one on E(PATH).
      ocplab_nodes:
        type: raw
        description: For a cluster made by other means, the machines that may join, each with C(name) and C(addresses).
      ocplab_diagnosis_rules:
        type: raw
        description: Diagnosis rules of your own, as mappings or files on the controller.
  doctor:
    short_description: Explain what is wrong with a cluster
    description: Prints findings, likeliest cause first, and changes nothing.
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
      ocplab_kubeconfig:
        type: str
        description: For a cluster made by other means, its kubeconfig on the lab host.
      ocplab_oc:
        type: str
        description: For a cluster made by other means, the path of oc. The default is the one on E(PATH).
      ocplab_logs:
        type: raw
        description: Logs on the lab host to examine.
      ocplab_diagnosis_rules:
        type: raw
        description: Diagnosis rules of your own, as mappings or files on the controller.
