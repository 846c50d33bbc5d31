---
- name: Make room in the cache
  ocplab.libvirt.image_cache:
    paths: "{{ __install_preflight.room.paths }}"
    min_free: "{{ __install_preflight.room.min_free }}"
    state_dir: "{{ __install_preflight.room.state_dir }}"
  when: __install_preflight.room | length > 0

- name: Fetch the tools and the boot image
  ocplab.libvirt.step_download:
  when: not __install_record.has_downloads

- name: Bring up the network
  ocplab.libvirt.step_network:
    plan: >-
      {{ __install_record.subnet | ocplab.libvirt.address_plan(__install_record.masters, __install_record.workers) }}
  register: __install_network

- name: Serve the cluster's names
  ocplab.libvirt.net_dns:
    network: "{{ __install_network.network }}"
    records: "{{ __install_network.records }}"
    allow_restart: true
  when: __install_network.records | length > 0

- name: Make the Ignition configs
  ocplab.libvirt.step_ignition:
  when: not __install_record.booted

- name: Start the machines
  ocplab.libvirt.step_machines:
  register: __install_machines

- name: Bootstrap
  when: not __install_machines.bootstrapped and not ansible_check_mode
  block:
    - name: Wait for bootstrap
      ocplab.libvirt.step_wait:
        until: bootstrapped
      register: __install_bootstrap

    - name: Drop the bootstrap machine from DNS
      ocplab.libvirt.net_dns:
        network: "{{ __install_network.network }}"
        records: "{{ __install_bootstrap.records }}"

    - name: Delete the bootstrap machine
      ocplab.libvirt.step_machines:

- name: Drain and remove surplus workers
  ocplab.libvirt.step_scale_down:
  when: __install_machines.surplus

- name: Wait for the install
  ocplab.libvirt.step_wait:
    until: installed
  when: not __install_machines.installed
