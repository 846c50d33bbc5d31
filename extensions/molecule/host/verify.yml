---
- name: Use the prepared host
  hosts: localhost
  connection: local
  gather_facts: false
  tasks:
    - name: Run tests/host/test_prepared.py
      ansible.builtin.command:
        cmd: pytest -q --tb=short tests/host/test_prepared.py
        chdir: "{{ playbook_dir }}/../../.."
      changed_when: false
