"""python -m benchmarks [GROUP...]: print each figure as a ratio to a baseline that was measured beside it, with its target."""

import sys

from . import addons, archives, clusters, modules

GROUPS = {
    "dns": modules.dns,
    "prune": modules.prune,
    "download": modules.download,
    "logs": modules.logs,
    "snapshot": modules.snapshot,
    "disk_cache": modules.disk_cache,
    "cluster": clusters.one_cluster,
    "manifests": clusters.manifests,
    "addons": addons.on_one_cluster,
    "many": clusters.many,
    "status": clusters.status,
    "archives": archives.archives,
    "copies": archives.copies,
}


def main(names):
    missed = 0
    print(f"{'':58} {'seconds':>8} {'baseline':>9} {'figure':>7}  target")
    for name in names or GROUPS:
        for row in GROUPS[name]():
            print(row, flush=True)
            missed += not row.holds
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
