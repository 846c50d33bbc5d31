namespace: ocplab
name: libvirt
version: 0.3.0
readme: README.md
authors:
  - The ocplab.libvirt maintainers
description: OpenShift and OKD clusters on libvirt lab hosts
license:
  - GPL-3.0-or-later
tags: [infrastructure, linux, libvirt, openshift, okd]
repository: https://git.example.org/ocplab/libvirt
build_ignore:
  - ".*"
  - "*.tar.gz"
  - Makefile
  - collections
  - extensions
  - pyproject.toml
  - requirements
  - scripts
  - tests
