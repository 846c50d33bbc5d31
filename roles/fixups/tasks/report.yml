---
# __fixups_result is what cluster_health has returned.
- name: Copy the kubeconfig and the CA to the controller
  ocplab.libvirt.cluster_files:
    name: "{{ __fixups_result.cluster.name }}"
    state_dir: "{{ __fixups_result.cluster.state_dir }}"
    owner: "{{ __fixups_result.cluster.owner }}"
    fetch_kubeconfig: "{{ lookup('ocplab.libvirt.setting', 'fetch_kubeconfig') }}"
  no_log: true
  when:
    - __fixups_result.cluster | length > 0
    - lookup('ocplab.libvirt.setting', 'fetch_kubeconfig') | length > 0

# AWX keeps only the play's own statistics, so they are keyed by host here.
- name: Publish the cluster's addresses and paths as job artifacts
  ansible.builtin.set_stats:
    data:
      ocplab: "{{ {inventory_hostname: {__fixups_result.cluster.name: __fixups_result.cluster}} }}"
  when: __fixups_result.cluster | length > 0

- name: Show how to reach the cluster
  ocplab.libvirt.summary:
    lines: "{{ __fixups_result.lines }}"
