---
galaxy_info:
  author: The ocplab.libvirt maintainers
  description: Lists, stops, starts, snapshots and reverts clusters
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
