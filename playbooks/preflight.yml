---
- name: Check that nothing would stop an install
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  tasks:
    - name: Check that nothing would stop an install
      ansible.builtin.import_role:
        name: ocplab.libvirt.install
        tasks_from: preflight
