---
- name: Check that the cluster can start
  ocplab.libvirt.step_power:
    state: starting

- name: Bring up the network
  ocplab.libvirt.step_network:
  register: __lifecycle_network

- name: Serve the cluster's names
  ocplab.libvirt.net_dns:
    network: "{{ __lifecycle_network.network }}"
    records: "{{ __lifecycle_network.records }}"
    allow_restart: true
  when: __lifecycle_network.records | length > 0

- name: Start the machines
  ocplab.libvirt.step_machines:

- name: Wait and report
  ansible.builtin.import_role:
    name: ocplab.libvirt.fixups
    tasks_from: settle
