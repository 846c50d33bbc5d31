---
bugfixes:
  - "``restore`` shows preflight's warnings, such as that of a slow disk or of a change to the host's IPv6 settings."
