---
ancestor: null
releases:
  0.1.0:
    changes:
      release_summary: The first release. It creates, scales, stops, snapshots, diagnoses,
        repairs and destroys clusters. Cluster records, snapshots, libvirt metadata
        and the cache each have format 1.
    release_date: '2026-12-31'
  0.2.0:
    changes:
      breaking_changes:
        - A Butane file in a directory of manifests is refused unless its converted
          file lies beside it, and so is a directory without any manifest. Convert
          the file with ``butane``.
        - A cluster belongs to the user in its record, and a job that would change
          someone else's stops. Set ``ocplab_owner`` to their login name where that
          is meant, as when AWX logs in as another user than the one who made the
          cluster.
        - A failure without a known cause is the finding ``unexplained``, which comes
          before ``api-down`` and ``bootstrap-stuck``. A playbook that took empty
          ``findings`` for that must look for this id.
        - A node that was cordoned by hand fails ``create``, ``start`` and ``repair``.
          Run ``oc adm uncordon`` first.
        - An age of ``6m`` or ``6M`` is refused, since it may mean months. Write ``6min``
          or ``180d``.
        - 'Lab hosts need nftables, ``dig`` and ``dhcp_release``. The playbooks install
          them, unless ``ocplab_prepare_host`` is false: then run ``host_prep`` once.'
        - Some findings have another id. A certificate that is not valid yet is ``clock-skew``,
          a boot image that does not fit the release is ``boot-image``, an API that
          never came up is not ``api-unreachable``, and a VM paused by a disk error
          is ``disk-error``. Update conditions that test those ids.
        - The ``install`` role applies the add-ons and waits for health. A ``fixups``
          role after it does no harm and can go. Give ``fixups`` alone any add-on
          that has to wait for tasks of your own.
        - The first job that changes a cluster stores it in format 2, which release
          0.1.0 cannot read. Upgrade every controller that manages the host. Backups
          must include the new ``ocplab-secrets.json``.
        - 'The roles'' argument specs are typed, so in your own playbook Ansible refuses
          a blank value for a number or a boolean. Import the role with ``rolespec_validate:
          false``, as the collection''s playbooks do.'
        - With an inventory of other hosts, the playbooks need ``--limit`` or ``ocplab_hosts``.
          Add ``-e ocplab_hosts=localhost`` to go on acting on the controller. A pattern
          that matches no host fails.
        - Without ``ocplab_release`` and ``ocplab_method``, a new cluster with one
          master gets the newest stable OKD that installs in place, which is at most
          4.22. Set ``ocplab_release=stable`` for the newest of all.
        - '``*.apps`` has every node that may run a router, not only those that run
          one. Run ``repair`` once on an existing cluster. A script that takes only
          the first address has to try the others too.'
        - '``make destroy`` needs the cluster''s name: ``make destroy NAME=lab``.'
        - '``ocplab_expose`` leaves firewalld''s zones ``drop``, ``block`` and ``external``
          closed, and any whose target drops or rejects. Name such a zone in ``ocplab_expose_zones``
          to keep it open.'
        - '``ocplab_install_config`` is refused if it sets a key of the collection''s
          own in another letter case, such as ``basedomain``, or ``machineCIDR``,
          ``serviceCIDR``, ``clusterNetworks`` or ``type`` under ``networking``, which
          had no effect. Use the variable or the key that the message names.'
        - '``ocplab_timeout`` and ``ocplab_verify_signature`` last for one job and
          its resumption. Give them to each job that needs them.'
        - '``revert`` keeps each node''s present vCPUs and memory. To return those
          too, give them to ``create``.'
        - '``snapshot`` fails if the name is taken. Set ``ocplab_snapshot_state=present``
          for the old behaviour, or ``latest`` to replace the snapshot.'
        - '``start`` refuses to boot VMs that do not fit in the free memory. Set ``ocplab_skip_checks=memory``
          to overcommit.'
        - '``~`` in a path on the lab host is the home of the user who logged in,
          also in the options of ``image_cache``, ``cluster_info`` and ``diagnosis_info``.
          Write ``/root`` where that was meant.'
      bugfixes:
        - A cluster that bootstrapped unobserved can be resumed after 24 hours.
        - A comma in ``ocplab_storage_dir`` is refused before anything is made.
        - A failed pull that later succeeds is no finding, and a first one does not
          advise installing afresh.
        - A failing ``insights`` operator is a warning, and no longer blocks a wait.
        - A fault of HAProxy no longer keeps ``start`` from starting the VMs, and
          ``host_prep`` leaves modular daemons running.
        - A fix-up that finds the API away is tried again, and stays on record.
        - A job ends only when new users can log in and the image registry has rolled
          out.
        - A mirror or proxy that the lab host knows only by a loopback address resolves
          for the nodes.
        - A module that has to start again under another Python no longer hangs on
          arguments of more than 64K.
        - A release controller's outage is sat out for a minute.
        - A release is resolved again with the recorded pull secret and proxy.
        - A run from another machine keeps its lock for as long as it lives.
        - A worker that ``revert`` brings back has the hardware that it had when it
          was removed.
        - After an upgrade by hand, ``status`` shows the new version, and a new worker
          can read its Ignition config.
        - Every job mends a missing network, domain or worker's disk, or says how
          to.
        - Guests that the host has saved are shut down before a snapshot or a resize,
          and a broken save no longer blocks ``start``.
        - Manifests are read as ``oc`` reads them, so timestamps, ``=`` and MACs stay
          as they are.
        - Names such as ``y``, ``08`` and ``1e3``, and emoji in manifests and SSH
          keys, reach the installer unchanged.
        - Networks and pools that someone has stopped stay stopped when libvirt is
          reloaded.
        - New disks on btrfs have no copy-on-write.
        - One master with workers gets a router. ``repair`` cures a cluster that is
          stuck without one.
        - Preflight counts ZFS's cache as free memory, and times a real fsync on ZFS
          and btrfs.
        - Scaling down keeps a disk that backs another VM.
        - The 15 minutes of a shutdown count from its own start.
        - The ``okd-scos-nightly`` streams resolve, and a channel passes over 4.19.0-okd-scos.19.
        - The bootstrap VM stays until its etcd member has left.
        - The installer's reason for a failed wait is shown, and a wait that cannot
          mend is not repeated.
        - The tools of OCP 4.14 and 4.15 can be extracted through a mirror.
        - Tools of another release are kept out of the cache, and an ``oc`` that cannot
          run is named as such.
        - '``destroy`` deletes only what is on record. It lists the user''s own files,
          leaves them, and frees the name.'
        - '``destroy`` follows directories that were moved or linked. A neighbour''s
          damaged disk no longer blocks it or ``prune``.'
        - '``host_prep`` installs the Python bindings unless one Python has both.'
        - '``ocplab_default_catalogs`` works on OKD.'
        - '``ocplab_timeout`` holds against a hung libvirtd, a site that trickles,
          and a clock that steps.'
        - '``omit``, lists written as ``[a, b]``, and a Docker config with a credential
          helper''s empty entries are accepted.'
        - '``osImageStream`` chooses the boot image, and ``ocplab_no_proxy`` takes
          capitals, ports and ``192.168.*``.'
        - '``prune`` and ``create`` leave the user''s own images in ``STORAGE_DIR/cache``.'
        - '``snapshot`` leaves a cluster off that it has found off. It and ``revert``
          change nothing if the boot image is gone.'
        - '``start`` never cuts a guest''s power, and a guest that is paused for a
          full disk is called that.'
        - aarch64 nodes need no network boot ROM, and boot without Secure Boot.
        - firewalld and ufw let the nodes reach a mirror or proxy on the lab host.
        - host_prep - under SELinux, ``cache`` and ``clusters`` in the storage directory
          get a label that outlasts a relabel, also if the directory existed already.
          The rest of that directory keeps its labels.
        - net_dns - ``state=absent`` fails for a name that the ``address=`` option
          of a zone above it would still answer for, and warns if another wildcard
          covers it.
        - net_dns - a name from a ``txt-record=``, ``srv-host=``, ``interface-name=``
          or ``dynamic-host=`` option is refused.
        - net_dns - a name from one of those options gets exactly the wanted answers,
          and stops answering when it is removed. Where the option has to change,
          a running network needs ``allow_restart``.
        - net_dns - an address with several ``<host>`` entries changes without a restart,
          also when their names overlap or belong to other addresses too. Only entries
          that libvirt cannot tell apart need ``allow_restart``.
        - net_dns - changing or removing a wildcard keeps the answers of the ``address=``
          options at and below its zone.
        - net_dns_info - names from dnsmasq's ``address=``, ``host-record=`` and ``cname=``
          options are listed.
        - preflight - under SELinux, with ``ocplab_expose``, ``ports`` names the boolean
          ``haproxy_connect_any`` if it is off.
        - preflight - where libvirt confines guests with AppArmor, ``storage_access``
          refuses a storage directory that they could not use, such as one under ``/usr/share``
          or in a hidden directory of a home.
      major_changes:
        - A new cluster with one master bootstraps in place, from the release's live
          ISO, and so needs 20G where it needed 32G. ``ocplab_method=bootstrap`` chooses
          the bootstrap VM. Existing clusters keep their method.
        - The modules ``lab_host``, ``preflight_info``, ``cluster_plan``, ``cluster_assets``,
          ``cluster_machines``, ``cluster_health``, ``cluster_addons``, ``cluster_snapshot``
          and ``cluster_teardown`` replace the roles' internal ``step_`` modules,
          and can be used in your own playbooks.
        - The playbook ``upgrade`` takes a cluster to another release, after a snapshot
          to go back to.
        - The playbooks ``save`` and ``restore`` write a whole cluster to one file,
          and make it again on any host.
        - '``ocplab_dual_stack`` gives a new cluster IPv6 beside IPv4.'
      minor_changes:
        - A diagnosis reads directories, nested archives, ``diagnosis.tar.gz``, a
          must-gather's operators and nodes, a journal as JSON and logs saved by PowerShell.
        - A lab that takes the release from a mirror and has no proxy gives its nodes
          no ``cloud.openshift.com`` token.
        - Diagnosis rules may have ``rank``, ``cleared_by``, ``at_end``, ``unless``
          and ``transient_below``, and their entries ``phrases``, ``with`` and ``without``.
          ``unless`` sees how many minutes a rule's lines span, and lists may nest.
        - New nodes have 8 spare PCIe slots.
        - Nodes can have extra disks and NICs, UEFI, Secure Boot and a TPM. ``ocplab_pools``
          adds kinds of worker with their own hardware, labels, taints and PCI devices.
        - Packages are installed through ``ocplab_proxy``, and with ``apt-get`` or
          ``dnf`` themselves.
        - Preflight and ``status`` show what the thin disks are promised against what
          is free. ``status`` shows the owner.
        - Preflight has the check ``install_config``, for what the release's installer
          would refuse.
        - Preflight looks for the signature tags that OCP 4.21 and later demand.
        - The ``selftest`` playbook takes a throwaway cluster through its whole life,
          and writes a report without secrets.
        - The bootstrap VM has 8G by default.
        - The directory in ``ocplab_fetch_kubeconfig`` is made if it is missing.
        - The inventory plugin ``ocplab.libvirt.nodes`` lists the nodes of local and
          remote lab hosts.
        - The lab host no longer needs PyYAML.
        - The playbook ``replace`` gives a worker a fresh system.
        - The roles have tags, and their output is plain lines. Preflight's problems
          are a list, and a failure is said once.
        - '``auth/`` has ``oc`` and an ``ssh_config`` that works unattended.'
        - '``cluster_info``, ``diagnosis_info`` and ``image_cache`` have a ``timeout``.'
        - '``doctor`` and ``diagnosis_info`` name more causes, such as clocks, proxies,
          missing and unsigned images, etcd''s quorum and the host''s libvirt, KVM
          and memory, and check them against the cluster''s DNS, VMs and registry.'
        - '``make cluster`` sets itself up on Fedora and EL, and works under sudo-rs.'
        - '``ocplab_disk_cache=unsafe`` lets a throwaway cluster run on a slow disk.'
        - '``ocplab_host_dnsmasq`` makes all routes resolve on a host that has NetworkManager
          but no systemd-resolved.'
        - '``ocplab_image_mirrors`` takes the IDMS and ICSP files of ``oc-mirror``,
          and keeps ``sourcePolicy``.'
        - '``ocplab_install_config`` may be a file. A whole install-config gets a
          message with the variables to set.'
        - '``ocplab_operators`` installs operators by their package names.'
        - '``ocplab_reset`` returns recorded settings to their defaults.'
        - '``ocplab_ssh_keys`` adds keys to a running cluster.'
        - '``ocplab_storage_class`` adds a default StorageClass, on which ``ocplab_image_registry``
          then keeps its images.'
        - '``ocplab_tls_cert_file`` and ``ocplab_tls_key_file`` give ``*.apps`` and
          ``api`` your own certificate.'
      release_summary: It runs on the real installer and on confined hosts, puts one
        node on a 24G host, and adds pools, disks, NICs, dual stack, storage, operators,
        upgrades and archives. Cluster records have format 2.
      security_fixes:
        - A diagnosis and ``diagnosis.tar.gz`` no longer show part of a secret where
          a long line or a log is cut.
        - A master's extra NIC has to be on a Linux bridge, where port 22623 can be
          closed. Give a network on macvtap, SR-IOV or Open vSwitch only to workers.
        - A refused Secret, and a secret that is typed into the wrong variable, are
          not quoted.
        - No secret is stored in a cluster's record or in its snapshots.
        - Only root and a cluster's nodes can reach port 22623. Run ``start`` once
          on an existing cluster.
    fragments:
      - confined-hosts.yml
      - day-two.yml
      - diagnosis.yml
      - hosts.yml
      - in-place.yml
      - machines.yml
      - net-dns.yml
      - real-installer.yml
      - safety-and-redesign.yml
    modules:
      - description: Say which cluster an archive holds
        name: archive_info
        namespace: ''
      - description: Add users, certificates, storage, operators or manifests to a
          cluster
        name: cluster_addons
        namespace: ''
      - description: Save a whole cluster to one file
        name: cluster_archive
        namespace: ''
      - description: Fetch and make what a planned cluster boots from
        name: cluster_assets
        namespace: ''
      - description: Wait until a cluster has reached a stage
        name: cluster_health
        namespace: ''
      - description: Run or stop a cluster's VMs
        name: cluster_machines
        namespace: ''
      - description: Check a cluster's settings and record its plan
        name: cluster_plan
        namespace: ''
      - description: Make a cluster again from an archive
        name: cluster_restore
        namespace: ''
      - description: Run a small app in a cluster, and reach it by its route
        name: cluster_sample_app
        namespace: ''
      - description: Take, delete or return to a snapshot of a whole cluster
        name: cluster_snapshot
        namespace: ''
      - description: Remove a cluster
        name: cluster_teardown
        namespace: ''
      - description: Plan a cluster's upgrade, or see it through
        name: cluster_upgrade
        namespace: ''
      - description: Take a worker's system away, so that it gets a fresh one
        name: cluster_worker
        namespace: ''
      - description: Prepare a host for clusters
        name: lab_host
        namespace: ''
      - description: Describe a lab host for a report
        name: lab_host_info
        namespace: ''
      - description: Find everything that would stop an install
        name: preflight_info
        namespace: ''
      - description: Print lines for people
        name: summary
        namespace: ''
    plugins:
      inventory:
        - description: The nodes of the clusters on lab hosts
          name: nodes
          namespace: null
      lookup:
        - description: The pattern of the hosts that a playbook of the collection
            acts on
          name: lab_hosts
          namespace: null
    release_date: '2027-01-01'
  0.3.0:
    changes:
      breaking_changes:
        - A pull secret that you give to ``restore`` now also replaces the pull secret
          of the nodes. To keep the archive's pull secret, give none.
        - A single master with at least 16G but less than 20G no longer gets a bootstrap
          VM by default. From OpenShift 4.21 on, such a master installs itself from
          a live ISO. For OpenShift 4.19 and 4.20, ``create`` refuses such a master.
          To install with a bootstrap VM as before, set ``ocplab_method=bootstrap``.
        - 'For a new cluster, ``ocplab_base_domain: sslip.io`` now gives a base domain
          such as ``10-20-1-11.sslip.io``, with the address at which other machines
          reach the cluster. ``nip.io`` works in the same way. To choose the address
          yourself, give the whole domain.'
        - If ``upgrade`` ended before the cluster began to upgrade, the target release
          is no longer remembered. To repeat the upgrade, give ``ocplab_release``
          again.
        - If you use AWX, post ``examples/awx/survey.json`` to your job template again.
          The blank defaults of the old survey override the template's variables.
        - In the AWX artifact and in ``cluster_info``, ``exposed_at`` is now null
          if the lab host has no address that other machines can reach. To learn whether
          a cluster is exposed, read the new key ``exposed``.
        - Only ``doctor``, ``repair`` and ``destroy`` take ``ocplab_asset_dir`` and
          ``ocplab_kubeconfig``. The other playbooks for a cluster now refuse these
          variables, so leave both out there.
        - Scaling down and ``replace`` now refuse a worker that holds local volumes.
          To discard the data as before, set ``ocplab_discard_volumes=true``. The
          job then also deletes the claims of these volumes.
        - Update the collection on every controller that works on the same lab host.
          The first job that changes a cluster converts the cluster's stored state
          to a new format. Earlier releases of the collection then refuse that cluster.
          Earlier releases also cannot restore an archive that you save with this
          release.
        - With ``ocplab_verify_signature=false``, ``upgrade`` now forces the upgrade
          if the cluster cannot verify the release's signature. If you do not want
          a forced upgrade, leave ``ocplab_verify_signature`` out.
        - '``destroy`` now removes the base disks of a restored cluster from the cache.
          To keep the base disks for the next ``restore``, set ``ocplab_keep_images=true``.'
        - '``ocplab_image_registry`` now also opens the registry''s route. The route
          needs a login. To keep the route closed, leave ``ocplab_image_registry``
          out once the registry runs. Then set ``defaultRoute`` to false in ``configs.imageregistry.operator.openshift.io/cluster``.
          Do not combine that with ``ocplab_exclusive``, which would remove the registry.'
        - '``ocplab_storage_class: false`` and ``ocplab_image_registry: false`` now
          remove the class and the registry, if the collection has added them. To
          keep them, set the variable to true.'
        - '``ocplab_users`` now needs the program ``htpasswd`` on the lab host. The
          playbooks install the program for you. If you set ``ocplab_prepare_host=false``,
          install the package apache2-utils or httpd-tools yourself.'
        - '``preflight`` no longer checks ``ocplab_install_config`` and ``ocplab_manifests``
          against the installer''s rules. The installer itself checks both variables
          during ``create``, before the boot image is downloaded. To run the installer''s
          check without booting a VM, run ``create --tags ocplab_download``.'
        - '``restore`` now makes a copy if ``ocplab_name`` differs from the name in
          the archive, or if the cluster''s subnet or domain is taken. ``restore``
          used to fail in these cases. To restore the original and not a copy, leave
          ``ocplab_name`` out, and first destroy any cluster with the same subnet
          or domain.'
        - '``restore`` now takes every variable of ``create``, and either applies
          or refuses the variable. Leave out any variable that must not change the
          restored cluster.'
        - '``upgrade`` refuses ``ocplab_snapshot_state=absent``. To upgrade without
          a snapshot, set ``ocplab_upgrade_snapshot=false``.'
        - diagnosis_info - if your rule has ``at_end`` or ``unless``, delete that
          key. To end a finding at a stage of the install, use ``until``. To end a
          finding at a later log line, use ``cleared_by``. Put other conditions into
          ``query``.
        - diagnosis_info - if your rule has ``fields``, delete that key. A name in
          the summary that no pattern fills is shown as "(unknown)".
        - diagnosis_info - if your rule has ``supporting``, delete the rule, or move
          the rule's ``logs`` into the main rule.
        - 'diagnosis_info - if your rule has ``transient_below``, write ``transient:
          at first`` instead.'
        - diagnosis_info - if your rule has ``use``, write the phrases out in the
          rule, or use a YAML anchor.
        - diagnosis_info - the ``examples`` and ``counter_examples`` of your own rules
          are now checked when the rules load. Correct or delete each example that
          fails.
        - diagnosis_info - your own rules can no longer have the keys ``use``, ``at_end``,
          ``unless``, ``supporting``, ``transient_below`` and ``fields``. The other
          keys work as before.
        - 'net_dns - ``state: absent`` now removes only the answers that a record
          lists. To remove a name with all its answers, give only ``name`` in the
          record.'
        - 'net_dns - set ``allow_restart: true`` for a large change to a running network.
          A change is large if it has more than 1,000 addresses, or more than 50 TXT
          and SRV entries. The limit for addresses is lower if the network already
          has more than 1,000 addresses. Without ``allow_restart``, the module now
          refuses a large change. The restart takes the guests off the network for
          about a second.'
      bugfixes:
        - A cluster record from a later release of the collection is reported as too
          new, and no longer as damaged.
        - A percent sign in the proxy's user name or password works with installers
          from before April 2024.
        - A second attempt at ``upgrade`` takes a new snapshot.
        - A spare machine is no longer deleted if its disk is written to after a smaller
          count has been recorded. It stays until you set ``ocplab_discard_volumes``.
          In a playbook of your own, also give ``discard_volumes`` to ``cluster_machines``.
        - An entry of ``ocplab_no_proxy`` may have a netmask. The installer now gets
          such an entry in CIDR notation.
        - An exposed dual-stack cluster now has the host's IPv6 address in ``auth/hosts``.
          On a host whose only outside address is IPv6, the summary gives the AAAA
          records.
        - Clusters that you create or start at the same time no longer count the same
          free memory and disk space twice. In check mode, each of these clusters
          gets its own subnet.
        - Each message about an invalid value says which values are allowed.
        - From 4.22 on, ``upgrade`` accepts a cluster with ClusterVersion overrides
          if the upgrade stays within the minor version.
        - If the diagnosis finds only that the API is down or that bootstrap is stuck,
          it also shows the logs' last errors.
        - If you have compressed an archive, ``restore`` tells you to unpack the archive.
        - If you mistype ``ocplab_name``, the job no longer examines the cluster ``lab``
          instead.
        - If you scale a pool to 0 and then revert to a snapshot, the pool comes back
          with its memory, labels and taints.
        - If your own TLS certificate has expired, the cluster counts as unhealthy,
          and ``doctor`` names the certificate.
        - Installing an operator no longer fails on a temporary state of OLM, or on
          a catalog that is still being listed.
        - Scaling down no longer drains a worker that is not Ready. The drain could
          take an hour.
        - The clock of a guest is set when the guest is resumed.
        - The image registry stays on a master. If the registry's volume was removed
          with a worker, the next job gives the registry a new, empty volume.
        - When the host shuts down, a copy's router now runs until libvirt-guests
          has shut the copy's nodes down.
        - With ``ocplab_method=in-place``, a channel gives only a release that is
          known to install in place.
        - You can delete a snapshot, or revert to a snapshot, when the disk is full.
        - You can list, stop and start a cluster whose ``ocplab-secrets.json`` is
          missing. Such a cluster no longer blocks ``prune``.
        - You can put your own symbolic link at ``auth/oc``, as you can put your own
          program there. A rerun no longer replaces the link, and ``destroy`` no longer
          deletes the link.
        - You can separate the entries of a list with semicolons.
        - '``doctor`` can read a whole must-gather. Before, ``doctor`` refused a whole
          must-gather.'
        - '``doctor`` no longer cuts off the cause when it shortens a long log line.'
        - '``doctor`` no longer misses a log line when similar lines follow.'
        - '``doctor`` no longer reports a fault for the heading of a table, for a
          registry''s login challenge, for a failed lookup in a DNS search domain,
          or for the certificate note of ``curl --insecure``.'
        - '``doctor`` no longer reports a fault for the reboot after a first boot,
          for harmless kernel messages, or for an error that a daemon has stopped
          repeating.'
        - '``doctor`` recognises which program wrote each line of a gather bundle''s
          ``journal.log.gz``.'
        - '``doctor`` says that nothing is wrong only if the evidence shows a finished
          install.'
        - '``repair`` applies add-ons even if the cluster is unhealthy.'
        - '``restore`` shows preflight''s warnings, such as that of a slow disk or
          of a change to the host''s IPv6 settings.'
        - '``save`` checks for free space and write access before stopping the cluster.'
        - '``start`` puts the cluster''s bridge into its firewalld zone if libvirt
          started before firewalld.'
        - '``upgrade`` accepts a release with a known risk, and an upgrade from 4.23
          to 5.0.'
        - '``upgrade`` reports a cordoned node, a paused MachineConfigPool or a missing
          signature before taking the snapshot.'
        - net_dns - you can list, move and remove a wildcard in a ``cname=`` option
          that has several aliases.
      minor_changes:
        - A job keeps the lab host from suspending. If the host sleeps anyway, that
          time does not count against the job's deadline.
        - A rerun of ``create`` and the waits start faster, since they send less code
          to the lab host.
        - A slow disk stops an install only if an fsync takes more than 100 ms.
        - After a boot or an add-on, a job ends only when the cluster has stayed healthy
          for ``ocplab_settle_time``. Each kubelet must answer too.
        - An exposed or a routed cluster has ``auth/hosts``, with the lines for a
          laptop. ``ocplab_fetch_kubeconfig`` fetches that file too.
        - An operator can be pinned with ``version``.
        - Deleting a snapshot while the cluster runs frees the snapshot's disk space
          at once.
        - From logs alone, ``doctor`` can now find a node without a pod network, a
          cordoned node and a stalled upgrade.
        - From release 4.22 on, you can run a single-node cluster on a host with 4
          CPUs.
        - If a machine's pull of the node image dies, the job starts the machine again.
          The job tries up to three times in all.
        - If the check for disk space fails, the message names a file system that
          has enough space.
        - Manifests are applied in batches, with a progress line.
        - New VMs give freed memory back to the host.
        - Progress lines number the stages, and show how much the guests have downloaded
          and written.
        - The default deadline is extended while the guests download or write.
        - The new playbook ``export`` writes a cluster's definition to a vars file.
        - The plan that ``upgrade`` prints tells you if the update graph has no path
          to the release.
        - The remedies of ``doctor`` fit the stage of the install. ``doctor`` gives
          advice about ``ocplab_`` variables only for a cluster that the collection
          has made.
        - The summary at the end of a job gives the commands to log in and to push
          an image.
        - You can choose the packages that the role ``host_prep`` installs, with ``ocplab_packages``.
        - You can give ``upgrade``, ``replace`` and ``save`` a mirror, a proxy, a
          CA and a pull secret for that job.
        - You can give oc-mirror's ``cluster-resources`` directory in ``ocplab_image_mirrors``
          and in ``ocplab_manifests``.
        - You can give the channel ``stable-4`` in ``ocplab_release``.
        - You can install an exact OKD version without the release controller. If
          the release controller fails, the default release is the last build of OKD
          4.
        - You can look up each role's variables and their defaults in the role's ``defaults/main.yml``.
        - You can remove users, SSH keys and operators. With ``ocplab_exclusive``,
          the given variables are the whole definition of the cluster.
        - You can set ``module_defaults`` for the modules that change a cluster, with
          the action group ``ocplab.libvirt.cluster``.
        - You can verify the API and the routes with the file ``auth/ca.crt``. ``ocplab_fetch_kubeconfig``
          copies that file to the controller too.
        - '``create --check --diff`` compares the add-ons with the running cluster,
          and shows each field that differs.'
        - '``create --check --diff`` lists the same changes on the lab host as the
          real run, in the same words.'
        - '``destroy`` powers off all of a cluster''s VMs at the same time.'
        - '``doctor`` reads only the installer''s latest run in a log. A run that
          you interrupted does not count as failed.'
        - '``doctor`` recognises four more causes. These are a registry name that
          resolves to the cluster''s router, a kubelet that cannot be reached, an
          ingress CA that the cluster does not trust, and missing firewall chains
          of libvirt.'
        - '``doctor`` reports ``unexplained`` only if a program says that it has failed
          and there is no other finding. If there is no finding at all, ``doctor``
          shows the stage that the install reached, and the last errors.'
        - '``ocplab_ca_file`` and ``ocplab_signing_key_file`` also take the PEM text
          itself.'
        - '``ocplab_expires`` gives a cluster a time limit. The new playbook ``reap``
          destroys the clusters whose time has run out.'
        - '``ocplab_network: routed`` gives the nodes addresses that the LAN reaches.
          ``ocplab_open_ports`` lists the ports.'
        - '``ocplab_no_proxy`` and ``ocplab_subnet`` accept ranges and globs, such
          as ``10.0.0.0-10.0.0.255`` and ``10.0.0.*``.'
        - '``ocplab_result_file`` gets a job''s result as JSON. With Ansible''s JSON
          callback, stdout is now valid JSON.'
        - '``ocplab_spares`` adds empty machines with a Redfish BMC, for ACM, Metal3
          and the agent installer. ``auth/baremetalhosts.yaml`` has their BareMetalHosts.'
        - '``restore`` makes any number of copies of one cluster on one host, with
          ``ocplab_copies``. Each copy has its own network and its own credentials.'
        - '``snapshot``, ``revert`` and ``save`` tell you about each disk that you
          attached by hand. These jobs leave such a disk out.'
        - '``status`` shows an upgrade that is in progress.'
        - net_dns - with the new option ``append``, you can add addresses to a name
          and keep the name's other addresses.
        - release_image_info - the new return values ``installer_url`` and ``client_url``
          say where to download ``openshift-install`` and ``oc``.
      release_summary: You can keep a cluster's definition in git, reach a cluster
        from the LAN, make many copies that expire, and add empty machines with a
        Redfish BMC. First installs and day-two jobs are safer, and the manual follows
        people's jobs. Read the breaking changes before you upgrade.
    fragments:
      - changes-as-values.yml
      - cluster-bundle.yml
      - copies.yml
      - day-two.yml
      - diagnosis.yml
      - exposed-ipv6.yml
      - first-install.yml
      - in-git.yml
      - lan.yml
      - last-errors.yml
      - own-link-to-oc.yml
      - restore-warnings.yml
      - router-order.yml
      - spares.yml
      - summary.yml
      - whole-logs.yml
      - written-spare.yml
    modules:
      - description: Save a cluster's logs without their secrets
        name: cluster_bundle
        namespace: ''
      - description: Make many copies of a saved cluster
        name: cluster_copies
        namespace: ''
      - description: Write a cluster's definition to a vars file
        name: cluster_export
        namespace: ''
      - description: Copy a cluster's kubeconfig and CA to the controller
        name: cluster_files
        namespace: ''
      - description: Destroy the expired clusters
        name: cluster_reap
        namespace: ''
    release_date: '2027-01-04'
