---
- name: Wait until the cluster is healthy
  ocplab.libvirt.step_wait:
    until: finished
  register: __fixups_settled

- name: Report
  ansible.builtin.import_tasks: report.yml
  vars:
    __fixups_result: "{{ __fixups_settled }}"
