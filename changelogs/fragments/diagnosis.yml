---
breaking_changes:
  - >-
    diagnosis_info - your own rules can no longer have the keys ``use``, ``at_end``, ``unless``, ``supporting``,
    ``transient_below`` and ``fields``. The other keys work as before.
  - >-
    diagnosis_info - if your rule has ``use``, write the phrases out in the rule, or use a YAML anchor.
  - >-
    diagnosis_info - if your rule has ``at_end`` or ``unless``, delete that key. To end a finding at a stage of the
    install, use ``until``. To end a finding at a later log line, use ``cleared_by``. Put other conditions into ``query``.
  - >-
    diagnosis_info - if your rule has ``transient_below``, write ``transient: at first`` instead.
  - >-
    diagnosis_info - if your rule has ``supporting``, delete the rule, or move the rule's ``logs`` into the main rule.
  - >-
    diagnosis_info - if your rule has ``fields``, delete that key. A name in the summary that no pattern fills is shown
    as "(unknown)".
  - >-
    diagnosis_info - the ``examples`` and ``counter_examples`` of your own rules are now checked when the rules load.
    Correct or delete each example that fails.
minor_changes:
  - >-
    ``doctor`` reports ``unexplained`` only if a program says that it has failed and there is no other finding. If there
    is no finding at all, ``doctor`` shows the stage that the install reached, and the last errors.
  - >-
    ``doctor`` reads only the installer's latest run in a log. A run that you interrupted does not count as failed.
  - >-
    ``doctor`` recognises four more causes. These are a registry name that resolves to the cluster's router, a kubelet
    that cannot be reached, an ingress CA that the cluster does not trust, and missing firewall chains of libvirt.
  - >-
    The remedies of ``doctor`` fit the stage of the install. ``doctor`` gives advice about ``ocplab_`` variables only
    for a cluster that the collection has made.
bugfixes:
  - >-
    ``doctor`` no longer misses a log line when similar lines follow.
  - >-
    ``doctor`` no longer cuts off the cause when it shortens a long log line.
