---
- name: Destroy the clusters whose time has run out
  hosts: "{{ lookup('ocplab.libvirt.lab_hosts') }}"
  become: true
  gather_facts: false
  tasks:
    - name: Destroy the clusters whose time has run out
      ansible.builtin.import_role:
        name: ocplab.libvirt.teardown
        tasks_from: reap
        # The role's first task checks each variable, and unlike Ansible it takes a survey's blank answer.
        rolespec_validate: false
