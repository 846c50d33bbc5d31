---
minor_changes:
  - >-
    ``ocplab_spares`` adds empty machines with a Redfish BMC, for ACM, Metal3 and the agent installer.
    ``auth/baremetalhosts.yaml`` has their BareMetalHosts.
