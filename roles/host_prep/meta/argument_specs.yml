---
# A survey gives every value as text, so the types are loose. The modules check each value and name the fault.
argument_specs:
  main:
    short_description: Prepare the lab host
    description: >-
      Installs what is missing of libvirt, QEMU, dnsmasq and the Python bindings, starts libvirt and makes the
      directories. It upgrades, restarts and weakens nothing.
    options:
      ocplab_state_dir:
        type: str
        description: >-
          Where records and credentials are. The default is where libvirt's metadata says, else V(/var/lib/ocplab).
      ocplab_storage_dir:
        type: str
        description: Where images and disks are. The default is V(/var/lib/libvirt/images/ocplab).
      ocplab_expose:
        type: raw
        description: Whether other machines can reach the cluster through HAProxy on the host. The default is false.
