---
- name: Run the checks
  ansible.builtin.import_tasks: checks.yml
  vars:
    __install_preparing: false

- name: Show the result
  ansible.builtin.debug:
    msg: "{{ __install_preflight.lines }}"
