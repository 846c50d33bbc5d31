---
breaking_changes:
  - >-
    For a new cluster, ``ocplab_base_domain: sslip.io`` now gives a base domain such as ``10-20-1-11.sslip.io``, with the
    address at which other machines reach the cluster. ``nip.io`` works in the same way. To choose the address yourself,
    give the whole domain.
minor_changes:
  - >-
    ``ocplab_network: routed`` gives the nodes addresses that the LAN reaches. ``ocplab_open_ports`` lists the ports.
  - >-
    An exposed or a routed cluster has ``auth/hosts``, with the lines for a laptop. ``ocplab_fetch_kubeconfig`` fetches
    that file too.
