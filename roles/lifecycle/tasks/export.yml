---
- name: Write the definition
  ocplab.libvirt.cluster_export:
    from_variables: true
  register: __lifecycle_exported

- name: Show what the file lacks
  ocplab.libvirt.summary:
    lines: "{{ __lifecycle_exported.lines }}"
