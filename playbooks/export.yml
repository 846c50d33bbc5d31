---
- name: Write a cluster's definition to a vars file
  hosts: "{{ lookup('ocplab.libvirt.lab_hosts') }}"
  become: true
  gather_facts: false
  tasks:
    - name: Write a cluster's definition to a vars file
      ansible.builtin.import_role:
        name: ocplab.libvirt.lifecycle
        tasks_from: export
        # The role's first task checks each variable, and unlike Ansible it takes a survey's blank answer.
        rolespec_validate: false
