---
- name: Check the host, and unpack the archive
  ocplab.libvirt.cluster_restore:
    from_variables: true
    name: "{{ __lifecycle_archive.name_here }}"
    keep_lock: true
  register: __lifecycle_cluster

# Check mode stores no record. The task above has then listed all that would be made.
- name: Start the cluster
  when: not ansible_check_mode
  module_defaults:
    group/ocplab.libvirt.cluster:
      name: "{{ __lifecycle_cluster.name }}"
      state_dir: "{{ __lifecycle_cluster.state_dir }}"
      owner: "{{ __lifecycle_cluster.owner }}"
      keep_lock: true
  block:
    - name: Fetch the boot image for new workers
      ocplab.libvirt.cluster_assets:
      when: not __lifecycle_cluster.has_assets

    - name: Start the network and the machines
      ocplab.libvirt.cluster_machines:
        remove_surplus: true
        discard_volumes: "{{ lookup('ocplab.libvirt.setting', 'discard_volumes') }}"
        prepare_host: false

    - name: Apply the add-ons
      ocplab.libvirt.cluster_addons:
        from_variables: "{{ __lifecycle_cluster.addons_from_variables }}"
      when: __lifecycle_cluster.addons | length > 0 or __lifecycle_cluster.addons_from_variables

    - name: Wait and report
      ansible.builtin.import_role:
        name: ocplab.libvirt.fixups
        tasks_from: finish
