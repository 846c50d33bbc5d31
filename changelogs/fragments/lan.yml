---
breaking_changes:
  - >-
    For a new cluster, ``ocplab_base_domain: sslip.io`` or ``nip.io`` now gets the cluster's reachable address put in
    front. To choose the address yourself, give the whole domain, such as ``10-1-2-3.sslip.io``.
minor_changes:
  - >-
    ``ocplab_network: routed`` gives the nodes addresses that the LAN reaches. ``ocplab_open_ports`` lists the ports.
  - >-
    An exposed or a routed cluster has ``auth/hosts``, with the lines for a laptop. ``ocplab_fetch_kubeconfig`` fetches
    that file too.
