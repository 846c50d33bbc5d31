---
- name: Make the report's directory
  ansible.builtin.file:
    path: "{{ lookup('ocplab.libvirt.setting', 'report_dir', default=lookup('ansible.builtin.env', 'PWD') or '.') }}"
    state: directory
    mode: u+rwx
  delegate_to: localhost
  become: false
  register: __selftest_directory

- name: See that the report can be written, before the hours that it takes
  ansible.builtin.copy:
    content: "The selftest has not finished.\n"
    dest: "{{ __selftest_directory.path }}/selftest-{{ inventory_hostname }}.md"
    mode: "0644"
  delegate_to: localhost
  become: false

- name: Begin with no results
  ansible.builtin.set_fact:
    __selftest_stages: []

- name: Run the stages, until one fails
  ansible.builtin.include_tasks: selftest_stage.yml
  loop:
    - {name: create, role: install, tasks: main}
    - {name: app}
    - {name: stop, role: lifecycle, tasks: stop}
    - {name: start, role: lifecycle, tasks: start}
    - {name: snapshot, role: lifecycle, tasks: snapshot}
    - {name: revert, role: lifecycle, tasks: revert}
  loop_control:
    loop_var: __selftest_stage
    label: "{{ __selftest_stage.name }}"

# What these three cannot find out is left out of the report.
- name: Look up the release
  ocplab.libvirt.cluster_info:
    name: "{{ __selftest_name }}"
    state_dir: "{{ lookup('ocplab.libvirt.setting', 'state_dir', default=omit) }}"
  register: __selftest_info
  failed_when: false

- name: Diagnose the failure
  ocplab.libvirt.diagnosis_info:
    name: "{{ __selftest_name }}"
    state_dir: "{{ lookup('ocplab.libvirt.setting', 'state_dir', default=omit) }}"
  register: __selftest_diagnosis
  failed_when: false
  when: __selftest_failures | length > 0

- name: If no cluster came about, list what preflight objects to
  ocplab.libvirt.preflight_info:
    from_variables: true
  register: __selftest_preflight
  failed_when: false
  when: __selftest_info.clusters | default([]) | length == 0

- name: Keep the logs, which would go with the cluster
  ansible.builtin.fetch:
    src: "{{ __selftest_info.clusters[0].kubeconfig | dirname | dirname }}/diagnosis.tar.gz"
    dest: "{{ __selftest_directory.path }}/selftest-{{ inventory_hostname }}.tar.gz"
    flat: true
    fail_on_missing: false
  register: __selftest_logs
  failed_when: false
  when: __selftest_failures | length > 0 and __selftest_info.clusters | default([]) | length > 0

- name: Run the last stage, whatever came before
  ansible.builtin.include_tasks: selftest_stage.yml
  vars:
    __selftest_stage: {name: destroy, role: teardown, tasks: main}

- name: Describe the host
  ocplab.libvirt.lab_host_info:
    storage_dir: "{{ lookup('ocplab.libvirt.setting', 'storage_dir', default=omit) }}"
  register: __selftest_host

- name: Write the report
  ansible.builtin.template:
    src: selftest.md.j2
    dest: "{{ __selftest_directory.path }}/selftest-{{ inventory_hostname }}.md"
    mode: "0644"
  delegate_to: localhost
  become: false
  register: __selftest_report

- name: Show the report
  ocplab.libvirt.summary:
    lines: "{{ lookup('ansible.builtin.template', 'selftest.md.j2').splitlines() + ['', __selftest_where] }}"
  vars:
    __selftest_where: This report is in {{ __selftest_report.dest }}.

- name: Fail if a stage has failed
  ansible.builtin.fail:
    msg: "Selftest: the stage {{ __selftest_failures[0].name }} failed. See {{ __selftest_report.dest }}."
  when: __selftest_failures | length > 0
