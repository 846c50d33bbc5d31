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
        - Without ``ocplab_release`` and ``ocplab_method``, a new cluster with one master
          gets the newest stable OKD that installs in place, which is at most 4.22.
          Set ``ocplab_release=stable`` for the newest of all.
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
        - A diagnosis reads directories, nested archives, ``diagnosis.tar.gz``, a must-gather's
          operators and nodes, a journal as JSON and logs saved by PowerShell.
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
