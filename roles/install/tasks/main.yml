---
# This task reads the variables. The other tasks work from the plan that it stores.
- name: Check the settings and record the plan
  ocplab.libvirt.cluster_plan:
    from_variables: true
    keep_lock: "{{ __install_runs_to_the_end }}"
  register: __install_plan
  tags: [ocplab_plan, ocplab_download, ocplab_boot]

# Check mode stores no plan. The task above has then listed what would change on the host.
- name: Build what the plan says
  when: __install_plan.recorded
  module_defaults:
    group/ocplab.libvirt.cluster:
      name: "{{ __install_plan.name }}"
      state_dir: "{{ __install_plan.state_dir }}"
      owner: "{{ __install_plan.owner }}"
      keep_lock: "{{ __install_runs_to_the_end }}"
  block:
    - name: Fetch the tools and the boot image, and make the Ignition configs
      ocplab.libvirt.cluster_assets:
      when: not __install_plan.has_assets and not ansible_check_mode
      tags: [ocplab_download, ocplab_boot]

    - name: Start the network and the machines
      ocplab.libvirt.cluster_machines:
        installing: true
        remove_surplus: "{{ __install_plan.bootstrapped }}"
        discard_volumes: "{{ lookup('ocplab.libvirt.setting', 'discard_volumes') }}"
        prepare_host: false
      when: not __install_plan.has_machines and not ansible_check_mode
      tags: [ocplab_boot]

    - name: Wait for the first boot and the install
      ansible.builtin.include_tasks: first_install.yml
      when: not __install_plan.installed and not ansible_check_mode

    - name: Apply the add-ons
      ocplab.libvirt.cluster_addons:
        from_variables: "{{ __install_plan.addons_from_variables }}"
      when: __install_plan.addons | length > 0 or __install_plan.addons_from_variables

    - name: Wait and report
      ansible.builtin.import_role:
        name: ocplab.libvirt.fixups
        tasks_from: finish
