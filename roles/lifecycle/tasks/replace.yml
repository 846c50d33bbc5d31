---
- name: Take the worker's old system away
  ocplab.libvirt.cluster_worker:
    from_variables: true
    keep_lock: true
  register: __lifecycle_replaced

- name: Start the network and the machines
  ocplab.libvirt.cluster_machines:
    name: "{{ __lifecycle_replaced.name }}"
    state_dir: "{{ __lifecycle_replaced.state_dir }}"
    owner: "{{ __lifecycle_replaced.owner }}"
    skip_checks: "{{ lookup('ocplab.libvirt.setting', 'skip_checks') }}"
    prepare_host: "{{ lookup('ocplab.libvirt.setting', 'prepare_host') }}"
    keep_lock: true

- name: Wait and report
  ansible.builtin.import_tasks: wait.yml
  vars:
    __lifecycle_cluster: "{{ __lifecycle_replaced }}"
