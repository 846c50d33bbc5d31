---
- name: Return the disks and the record to the snapshot
  ocplab.libvirt.step_snapshot:
    revert: true
  register: __lifecycle_revert

- name: Start the cluster again
  ansible.builtin.import_tasks: start.yml
  when: __lifecycle_revert.start
