---
galaxy_info:
  author: The ocplab.libvirt maintainers
  description: Takes a minimal Linux server to a libvirt lab host
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
