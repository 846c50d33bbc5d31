"""conda.py DIR [SPEC...]: install from conda-forge; by default oc, the Kubernetes servers and etcd."""

import asyncio
import os
import sys
from pathlib import Path

import rattler

SPECS = ["openshift-cli ==4.20.2", "kubernetes-server ==1.34.3", "etcd ==3.4.16"]


async def main(prefix, specs):
    downloads = prefix.with_name("conda-downloads")
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), sys.argv[2:] or SPECS))
    # rattler's own threads can abort the interpreter while it shuts down.
    os._exit(0)
