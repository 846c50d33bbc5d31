---
- name: List the clusters
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  roles:
    - ocplab.libvirt.lifecycle
