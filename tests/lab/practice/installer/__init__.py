"""A stand-in for openshift-install with its files, logs and exit codes, as its source and documentation give them."""
