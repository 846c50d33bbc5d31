---
- name: List the clusters
  ocplab.libvirt.cluster_info:
    state_dir: "{{ lookup('ocplab.libvirt.setting', 'state_dir', default=omit) }}"
    storage_dir: "{{ lookup('ocplab.libvirt.setting', 'storage_dir', default=omit) }}"
  register: __lifecycle_status

- name: Show the status
  ansible.builtin.debug:
    msg: "{{ __lifecycle_status.lines }}"
