---
- name: Prepare the lab host
  hosts: "{{ ocplab_hosts | default('localhost', true) }}"
  become: true
  gather_facts: false
  roles:
    - ocplab.libvirt.host_prep
