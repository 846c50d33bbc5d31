---
# Run it with `tests/lab/run molecule test`: localhost has to be a practice lab.
prerun: false
dependency:
  enabled: false
driver:
  name: default
  options:
    managed: false
    ansible_connection_options:
      ansible_connection: local
      ansible_python_interpreter: "{{ ansible_playbook_python }}"
platforms:
  - name: localhost
provisioner:
  name: ansible
  options:
    extra-vars: "@${OCPLAB_LAB_VARS}"
scenario:
  test_sequence: [converge, idempotence, verify, cleanup]
