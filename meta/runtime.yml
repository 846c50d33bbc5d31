---
requires_ansible: ">=2.16.0"
action_groups:
  cluster:
    - cluster_addons
    - cluster_archive
    - cluster_assets
    - cluster_health
    - cluster_machines
    - cluster_plan
    - cluster_restore
    - cluster_sample_app
    - cluster_snapshot
    - cluster_teardown
    - cluster_upgrade
    - cluster_worker
  libvirt:
    - image_cache
    - net_dns
    - net_dns_info
plugin_routing:
  modules:
    archive_info:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_addons:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_archive:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_assets:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_copies:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_export:
      action_plugin: ocplab.libvirt.cluster_export
    cluster_files:
      action_plugin: ocplab.libvirt.cluster_files
    cluster_health:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_info:
      action_plugin: ocplab.libvirt.with_result_file
    cluster_machines:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_plan:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_reap:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_restore:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_sample_app:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_snapshot:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_teardown:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_upgrade:
      action_plugin: ocplab.libvirt.cluster_step
    cluster_worker:
      action_plugin: ocplab.libvirt.cluster_step
    image_cache:
      action_plugin: ocplab.libvirt.with_result_file
    lab_host:
      action_plugin: ocplab.libvirt.cluster_step
    preflight_info:
      action_plugin: ocplab.libvirt.cluster_step
