---
- name: Shut the machines down
  ocplab.libvirt.step_power:
    state: stopped
  register: __lifecycle_stopped

- name: Show when the certificates need care
  ansible.builtin.debug:
    msg: "{{ __lifecycle_stopped.lines }}"
  when: not ansible_check_mode
