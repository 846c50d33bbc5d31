---
requires_ansible: ">=2.16.0"
action_groups:
  libvirt:
    - image_cache
    - net_dns
    - net_dns_info
plugin_routing:
  modules:
    step_configure:
      action_plugin: ocplab.libvirt.step
    step_download:
      action_plugin: ocplab.libvirt.step
    step_host:
      action_plugin: ocplab.libvirt.step
    step_ignition:
      action_plugin: ocplab.libvirt.step
    step_machines:
      action_plugin: ocplab.libvirt.step
    step_network:
      action_plugin: ocplab.libvirt.step
    step_power:
      action_plugin: ocplab.libvirt.step
    step_preflight_info:
      action_plugin: ocplab.libvirt.step
    step_record:
      action_plugin: ocplab.libvirt.step
    step_scale_down:
      action_plugin: ocplab.libvirt.step
    step_settings_info:
      action_plugin: ocplab.libvirt.step
    step_snapshot:
      action_plugin: ocplab.libvirt.step
    step_teardown:
      action_plugin: ocplab.libvirt.step
    step_wait:
      action_plugin: ocplab.libvirt.step
