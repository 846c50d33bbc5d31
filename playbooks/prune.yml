---
- name: Reclaim disk
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  tasks:
    - name: Reclaim disk
      ansible.builtin.import_role:
        name: ocplab.libvirt.teardown
        tasks_from: prune
