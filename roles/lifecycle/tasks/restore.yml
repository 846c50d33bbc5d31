---
- name: Read the archive's head
  ocplab.libvirt.archive_info:
    from_variables: true
  register: __lifecycle_archive

- name: Restore one cluster, or many copies
  ansible.builtin.include_tasks: "{{ 'restore_copies.yml' if __lifecycle_archive.copies else 'restore_one.yml' }}"
