---
- name: Ask oc, dig and virsh
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Compare each answer
      ansible.builtin.command: "{{ item.command }}"
      environment:
        KUBECONFIG: /var/lib/ocplab/lab/auth/kubeconfig
      register: answer
      changed_when: false
      failed_when: answer.stdout | trim != item.answer
      loop:
        - command: oc wait --timeout=0 --for=condition=Ready nodes --all
          answer: node/master-0 condition met
        - command: oc wait --timeout=0 --for=condition=Available clusterversion/version
          answer: clusterversion.config.openshift.io/version condition met
        - command: dig +short @192.168.126.1 api.lab.ocplab.test
          answer: 192.168.126.11
        - command: virsh list --all --name
          answer: lab-master-0
