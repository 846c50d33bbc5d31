---
breaking_changes:
  - >-
    ``ocplab_users`` now needs the program ``htpasswd`` on the lab host. The playbooks install the program for you. If
    you set ``ocplab_prepare_host=false``, install the package apache2-utils or httpd-tools yourself.
  - >-
    ``preflight`` no longer checks ``ocplab_install_config`` and ``ocplab_manifests`` against the installer's rules. The
    installer itself checks both variables during ``create``, before the boot image is downloaded. To run the
    installer's check without booting a VM, run ``create --tags ocplab_download``.
  - >-
    Update the collection on every controller that works on the same lab host. The first job that changes a cluster
    converts the cluster's stored state to a new format. Earlier releases of the collection then refuse that cluster. Earlier
    releases also cannot restore an archive that you save with this release.
minor_changes:
  - >-
    ``create --check --diff`` lists the same changes on the lab host as the real run, in the same words.
  - >-
    You can look up each role's variables and their defaults in the role's ``defaults/main.yml``.
  - >-
    You can choose the packages that the role ``host_prep`` installs, with ``ocplab_packages``.
  - >-
    You can set ``module_defaults`` for the modules that change a cluster, with the action group
    ``ocplab.libvirt.cluster``.
  - >-
    ``ocplab_no_proxy`` and ``ocplab_subnet`` accept ranges and globs, such as ``10.0.0.0-10.0.0.255`` and ``10.0.0.*``.
bugfixes:
  - >-
    An entry of ``ocplab_no_proxy`` may have a netmask. The installer now gets such an entry in CIDR notation.
