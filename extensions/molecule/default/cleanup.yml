---
- name: Destroy it
  ansible.builtin.import_playbook: ocplab.libvirt.destroy
  vars:
    ocplab_name: lab
