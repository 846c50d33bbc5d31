---
- name: Take or delete a snapshot of a cluster
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  tasks:
    - name: Take or delete a snapshot of a cluster
      ansible.builtin.import_role:
        name: ocplab.libvirt.lifecycle
        tasks_from: snapshot
