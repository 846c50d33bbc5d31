---
galaxy_info:
  author: The ocplab.libvirt maintainers
  description: Installs, resumes or scales an OpenShift or OKD cluster
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
