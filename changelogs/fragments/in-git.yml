---
breaking_changes:
  - >-
    ``ocplab_storage_class: false`` and ``ocplab_image_registry: false`` now remove the class and the registry, if the
    collection has added them. To keep them, set the variable to true.
  - >-
    In the AWX artifact and in ``cluster_info``, ``exposed_at`` is now null if the lab host has no address that other
    machines can reach. To learn whether a cluster is exposed, read the new key ``exposed``.
minor_changes:
  - >-
    ``create --check --diff`` compares the add-ons with the running cluster, and shows each field that differs.
  - >-
    You can remove users, SSH keys and operators. With ``ocplab_exclusive``, the given variables are the whole
    definition of the cluster.
  - An operator can be pinned with ``version``.
  - The new playbook ``export`` writes a cluster's definition to a vars file.
  - >-
    ``ocplab_result_file`` gets a job's result as JSON. With Ansible's JSON callback, stdout is now valid JSON.
  - Manifests are applied in batches, with a progress line.
  - >-
    ``ocplab_ca_file`` and ``ocplab_signing_key_file`` also take the PEM text itself.
