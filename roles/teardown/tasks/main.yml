---
- name: Remove the cluster
  ocplab.libvirt.step_teardown:
  register: __teardown_result

- name: Show the result
  ansible.builtin.debug:
    msg: "{{ __teardown_result.lines }}"
  when: not ansible_check_mode
