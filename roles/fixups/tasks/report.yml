---
- name: Copy the kubeconfig to the controller
  when: __fixups_result.fetch_to | length > 0 and not ansible_check_mode
  no_log: true
  diff: false
  block:
    - name: Read the kubeconfig
      ansible.builtin.slurp:
        src: "{{ __fixups_result.kubeconfig }}"
      register: __fixups_kubeconfig

    - name: Write the kubeconfig
      ansible.builtin.copy:
        content: "{{ __fixups_kubeconfig.content | b64decode }}"
        dest: "{{ __fixups_result.fetch_to }}/{{ inventory_hostname }}-{{ __fixups_result.cluster.name }}.kubeconfig"
        mode: "0600"
      delegate_to: localhost
      become: false

# AWX keeps only the play's own statistics, so they are keyed by host here.
- name: Publish the cluster's addresses and paths as job artifacts
  ansible.builtin.set_stats:
    data:
      ocplab: "{{ {inventory_hostname: {__fixups_result.cluster.name: __fixups_result.cluster}} }}"
  when: __fixups_result.cluster | length > 0

- name: Show how to reach the cluster
  ansible.builtin.debug:
    msg: "{{ __fixups_result.summary }}"
  when: __fixups_result.summary | length > 0
