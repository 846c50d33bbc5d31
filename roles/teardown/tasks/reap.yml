---
- name: Destroy the expired clusters
  ocplab.libvirt.cluster_reap:
    from_variables: true
  register: __teardown_reaped

- name: Show the result
  ocplab.libvirt.summary:
    lines: "{{ __teardown_reaped.lines }}"
