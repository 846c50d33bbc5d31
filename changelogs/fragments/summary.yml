---
release_summary: >-
  You can keep a cluster's definition in git, reach a cluster from the LAN, make many copies that expire, and add empty
  machines with a Redfish BMC. First installs and day-two jobs are safer, and the manual follows people's jobs.
  Read the breaking changes before you upgrade.
