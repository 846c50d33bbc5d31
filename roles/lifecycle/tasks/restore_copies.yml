---
- name: Make the copies, and wait until each is healthy
  ocplab.libvirt.cluster_copies:
    from_variables: true
    name: "{{ __lifecycle_archive.name_here }}"
  register: __lifecycle_copies

- name: Hand out the healthy copies
  when: __lifecycle_copies.clusters | length > 0
  vars:
    __lifecycle_names: "{{ __lifecycle_copies.clusters | map(attribute='name') | list }}"
  block:
    - name: Copy each copy's folder to the controller
      ocplab.libvirt.cluster_files:
        names: "{{ __lifecycle_names }}"
        state_dir: "{{ lookup('ocplab.libvirt.setting', 'state_dir') }}"
        owner: "{{ __lifecycle_copies.clusters[0].owner }}"
        fetch_kubeconfig: "{{ lookup('ocplab.libvirt.setting', 'fetch_kubeconfig') }}"
      no_log: true
      when: lookup('ocplab.libvirt.setting', 'fetch_kubeconfig') | length > 0

    - name: Publish the copies' addresses and paths as job artifacts
      ansible.builtin.set_stats:
        data:
          ocplab: "{{ {inventory_hostname: dict(__lifecycle_names | zip(__lifecycle_copies.clusters))} }}"

    - name: Show how to reach the copies
      ocplab.libvirt.summary:
        lines: "{{ __lifecycle_copies.lines }}"

- name: Fail if a copy has failed
  ansible.builtin.fail:
    msg: "{{ __lifecycle_copies.advice }}"
  when: __lifecycle_copies.failures | length > 0
