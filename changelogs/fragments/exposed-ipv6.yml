---
bugfixes:
  - An exposed dual-stack cluster now has the host's IPv6 address in ``auth/hosts``. On a host whose only outside address
    is IPv6, the summary gives the AAAA records.
