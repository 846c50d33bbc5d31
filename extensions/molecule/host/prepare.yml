---
- name: Try the playbooks on the bare host
  hosts: localhost
  connection: local
  gather_facts: false
  tasks:
    - name: Run tests/host/test_bare.py
      ansible.builtin.command:
        cmd: pytest -q --tb=short tests/host/test_bare.py
        chdir: "{{ playbook_dir }}/../../.."
      changed_when: false
