---
- name: Create, resume or scale a cluster
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  roles:
    - ocplab.libvirt.install
    - ocplab.libvirt.fixups
