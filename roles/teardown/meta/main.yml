---
galaxy_info:
  author: The ocplab.libvirt maintainers
  description: Removes a cluster and reclaims disk
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
