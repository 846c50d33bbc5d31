---
galaxy_info:
  author: The ocplab.libvirt maintainers
  description: Brings a cluster to health and names the cause of a failure
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
