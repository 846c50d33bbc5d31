---
- name: Start a cluster
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  tasks:
    - name: Start a cluster
      ansible.builtin.import_role:
        name: ocplab.libvirt.lifecycle
        tasks_from: start
