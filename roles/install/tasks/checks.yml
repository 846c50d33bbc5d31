---
- name: Read the settings
  ocplab.libvirt.step_settings_info:
  register: __install_settings

- name: Resolve the release
  ocplab.libvirt.release_image_info:
    release: "{{ __install_settings.resolve.release }}"
    distribution: "{{ __install_settings.resolve.distribution | default(omit) }}"
    architecture: "{{ __install_settings.resolve.architecture }}"
    mirror_url: "{{ __install_settings.resolve.mirror_url | default(omit) }}"
    graph_url: "{{ __install_settings.resolve.graph_url | default(omit) }}"
    release_controller_url: "{{ __install_settings.resolve.release_controller_url | default(omit) }}"
    okd_download_url: "{{ __install_settings.resolve.okd_download_url | default(omit) }}"
    image_mirrors: "{{ __install_settings.resolve.image_mirrors | default(omit) }}"
    ca_bundle: "{{ __install_settings.resolve.ca_bundle | default(omit) }}"
    no_proxy: "{{ __install_settings.resolve.no_proxy | default(omit) }}"
    proxy: "{{ lookup('ocplab.libvirt.setting', 'proxy', default=omit) }}"
    pull_secret: "{{ lookup('ocplab.libvirt.setting', 'pull_secret', default=omit) }}"
  register: __install_release
  # Preflight reports a failure here together with every other problem.
  failed_when: false
  when: __install_settings.resolve | length > 0

- name: Check that nothing would stop the install
  ocplab.libvirt.step_preflight_info:
    resolved: "{{ __install_resolved }}"
    preparing: "{{ __install_preparing }}"
  register: __install_preflight
