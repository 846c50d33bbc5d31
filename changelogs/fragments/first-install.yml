---
breaking_changes:
  - >-
    A single master with at least 16G but less than 20G no longer gets a bootstrap VM by default. From OpenShift 4.21 on,
    such a master installs itself from a live ISO. For OpenShift 4.19 and 4.20, ``create`` refuses such a master. To
    install with a bootstrap VM as before, set ``ocplab_method=bootstrap``.
  - >-
    ``ocplab_image_registry`` now also opens the registry's route. The route needs a login. To keep the route closed,
    leave ``ocplab_image_registry`` out once the registry runs. Then set ``defaultRoute`` to false in
    ``configs.imageregistry.operator.openshift.io/cluster``. Do not combine that with ``ocplab_exclusive``, which would
    remove the registry.
minor_changes:
  - >-
    You can verify the API and the routes with the file ``auth/ca.crt``. ``ocplab_fetch_kubeconfig`` copies that file to
    the controller too.
  - >-
    The summary at the end of a job gives the commands to log in and to push an image.
  - >-
    Progress lines number the stages, and show how much the guests have downloaded and written.
  - >-
    The default deadline is extended while the guests download or write.
  - >-
    A job keeps the lab host from suspending. If the host sleeps anyway, that time does not count against the job's
    deadline.
  - >-
    If a machine's pull of the node image dies, the job starts the machine again. The job tries up to three times in
    all.
  - >-
    From release 4.22 on, you can run a single-node cluster on a host with 4 CPUs.
  - >-
    If the check for disk space fails, the message names a file system that has enough space.
  - >-
    A slow disk stops an install only if an fsync takes more than 100 ms.
  - >-
    You can install an exact OKD version without the release controller. If the release controller fails, the default
    release is the last build of OKD 4.
  - >-
    You can give the channel ``stable-4`` in ``ocplab_release``.
  - >-
    New VMs give freed memory back to the host.
bugfixes:
  - >-
    Clusters that you create or start at the same time no longer count the same free memory and disk space twice. In
    check mode, each of these clusters gets its own subnet.
  - >-
    With ``ocplab_method=in-place``, a channel gives only a release that is known to install in place.
  - >-
    ``start`` puts the cluster's bridge into its firewalld zone if libvirt started before firewalld.
  - >-
    If you mistype ``ocplab_name``, the job no longer examines the cluster ``lab`` instead.
  - >-
    Each message about an invalid value says which values are allowed.
