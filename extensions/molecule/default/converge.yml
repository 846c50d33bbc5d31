---
- name: Create one node
  ansible.builtin.import_playbook: ocplab.libvirt.create
