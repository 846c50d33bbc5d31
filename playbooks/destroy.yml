---
- name: Remove a cluster
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  roles:
    - ocplab.libvirt.teardown
