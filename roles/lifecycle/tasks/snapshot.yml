---
- name: Take or delete the snapshot
  ocplab.libvirt.step_snapshot:
    revert: false
  register: __lifecycle_snapshot

- name: Start the cluster again
  ansible.builtin.import_tasks: start.yml
  when: __lifecycle_snapshot.start
