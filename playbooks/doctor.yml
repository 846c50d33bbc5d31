---
- name: Explain what is wrong with a cluster
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  tasks:
    - name: Explain what is wrong with a cluster
      ansible.builtin.import_role:
        name: ocplab.libvirt.fixups
        tasks_from: doctor
