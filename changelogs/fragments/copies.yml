---
breaking_changes:
  - >-
    ``restore`` now makes a copy if ``ocplab_name`` differs from the name in the archive, or if the cluster's subnet or
    domain is taken. ``restore`` used to fail in these cases. To restore the original and not a copy, leave
    ``ocplab_name`` out, and first destroy any cluster with the same subnet or domain.
  - >-
    A pull secret that you give to ``restore`` now also replaces the pull secret of the nodes. To keep the archive's
    pull secret, give none.
minor_changes:
  - >-
    ``restore`` makes any number of copies of one cluster on one host, with ``ocplab_copies``. Each copy has its own
    network and its own credentials.
  - >-
    ``ocplab_expires`` gives a cluster a time limit. The new playbook ``reap`` destroys the clusters whose time has run
    out.
