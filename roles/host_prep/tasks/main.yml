---
- name: Prepare the host
  ocplab.libvirt.step_host:
  register: __host_prep_host

- name: Install what is missing
  when: __host_prep_host.packages | length > 0 and not ansible_check_mode
  block:
    - name: Install packages with apt
      ansible.builtin.apt:
        name: "{{ __host_prep_host.packages }}"
        state: present
        update_cache: true
        install_recommends: false
      environment:
        # Ubuntu would restart other services after an install.
        NEEDRESTART_SUSPEND: "1"
      when: __host_prep_host.family == 'debian'

    - name: Install packages with dnf
      ansible.builtin.dnf:
        name: "{{ __host_prep_host.packages }}"
        state: present
      when: __host_prep_host.family == 'redhat'

    - name: Start libvirt and make the directories
      ocplab.libvirt.step_host:
      register: __host_prep_after
      failed_when: __host_prep_after is failed or __host_prep_after.packages | length > 0
