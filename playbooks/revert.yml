---
- name: Return a cluster to a snapshot
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  tasks:
    - name: Return a cluster to a snapshot
      ansible.builtin.import_role:
        name: ocplab.libvirt.lifecycle
        tasks_from: revert
