---
breaking_changes:
  - >-
    Scaling down and ``replace`` now refuse a worker that holds local volumes. To discard the data as before, set
    ``ocplab_discard_volumes=true``. The job then also deletes the claims of these volumes.
  - >-
    ``destroy`` now removes the base disks of a restored cluster from the cache. To keep the base disks for the next
    ``restore``, set ``ocplab_keep_images=true``.
  - >-
    ``restore`` now takes every variable of ``create``, and either applies or refuses the variable. Leave out any
    variable that must not change the restored cluster.
  - >-
    If ``upgrade`` ended before the cluster began to upgrade, the target release is no longer remembered. To repeat the
    upgrade, give ``ocplab_release`` again.
  - >-
    With ``ocplab_verify_signature=false``, ``upgrade`` now forces the upgrade if the cluster cannot verify the
    release's signature. If you do not want a forced upgrade, leave ``ocplab_verify_signature`` out.
  - >-
    ``upgrade`` refuses ``ocplab_snapshot_state=absent``. To upgrade without a snapshot, set
    ``ocplab_upgrade_snapshot=false``.
  - >-
    Only ``doctor``, ``repair`` and ``destroy`` take ``ocplab_asset_dir`` and ``ocplab_kubeconfig``. The other playbooks
    for a cluster now refuse these variables, so leave both out there.
  - >-
    net_dns - ``state: absent`` now removes only the answers that a record lists. To remove a name with all its answers,
    give only ``name`` in the record.
  - >-
    net_dns - set ``allow_restart: true`` for a large change to a running network. A change is large if it has more than
    1,000 addresses, or more than 50 TXT and SRV entries. The limit for addresses is lower if the network already has
    more than 1,000 addresses. Without ``allow_restart``, the module now refuses a large change. The restart
    takes the guests off the network for about a second.
  - >-
    If you use AWX, post ``examples/awx/survey.json`` to your job template again. The blank defaults of the old survey
    override the template's variables.
minor_changes:
  - >-
    After a boot or an add-on, a job ends only when the cluster has stayed healthy for ``ocplab_settle_time``. Each
    kubelet must answer too.
  - >-
    You can give ``upgrade``, ``replace`` and ``save`` a mirror, a proxy, a CA and a pull secret for that job.
  - >-
    ``status`` shows an upgrade that is in progress.
  - >-
    The plan that ``upgrade`` prints tells you if the update graph has no path to the release.
  - >-
    Deleting a snapshot while the cluster runs frees the snapshot's disk space at once.
  - >-
    ``snapshot``, ``revert`` and ``save`` tell you about each disk that you attached by hand. These jobs leave such a
    disk out.
  - >-
    You can give oc-mirror's ``cluster-resources`` directory in ``ocplab_image_mirrors`` and in ``ocplab_manifests``.
  - >-
    net_dns - with the new option ``append``, you can add addresses to a name and keep the name's other addresses.
  - >-
    release_image_info - the new return values ``installer_url`` and ``client_url`` say where to download
    ``openshift-install`` and ``oc``.
bugfixes:
  - >-
    The image registry stays on a master. If the registry's volume was removed with a worker, the next job gives the
    registry a new, empty volume.
  - >-
    ``repair`` applies add-ons even if the cluster is unhealthy.
  - >-
    If you scale a pool to 0 and then revert to a snapshot, the pool comes back with its memory, labels and taints.
  - >-
    Scaling down no longer drains a worker that is not Ready. The drain could take an hour.
  - >-
    ``upgrade`` reports a cordoned node, a paused MachineConfigPool or a missing signature before taking the snapshot.
  - >-
    ``upgrade`` accepts a release with a known risk, and an upgrade from 4.23 to 5.0.
  - >-
    From 4.22 on, ``upgrade`` accepts a cluster with ClusterVersion overrides if the upgrade stays within the minor
    version.
  - >-
    A second attempt at ``upgrade`` takes a new snapshot.
  - >-
    ``save`` checks for free space and write access before stopping the cluster.
  - >-
    You can delete a snapshot, or revert to a snapshot, when the disk is full.
  - >-
    You can list, stop and start a cluster whose ``ocplab-secrets.json`` is missing. Such a cluster no longer blocks
    ``prune``.
  - >-
    If your own TLS certificate has expired, the cluster counts as unhealthy, and ``doctor`` names the certificate.
  - >-
    The clock of a guest is set when the guest is resumed.
  - >-
    A cluster record from a later release of the collection is reported as too new, and no longer as damaged.
  - >-
    Installing an operator no longer fails on a temporary state of OLM, or on a catalog that is still being listed.
  - >-
    A percent sign in the proxy's user name or password works with installers from before April 2024.
  - >-
    You can separate the entries of a list with semicolons.
  - >-
    If you have compressed an archive, ``restore`` tells you to unpack the archive.
  - >-
    net_dns - you can list, move and remove a wildcard in a ``cname=`` option that has several aliases.
