---
bugfixes:
  - When the host shuts down, a copy's router now runs until libvirt-guests has shut the copy's nodes down.
