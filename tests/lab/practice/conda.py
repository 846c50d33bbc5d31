"""Install oc, the Kubernetes servers and etcd from conda-forge into the folder given."""

import asyncio
import sys
from pathlib import Path

import rattler

SPECS = ["openshift-cli ==4.20.2", "kubernetes-server ==1.34.3", "etcd ==3.4.16"]


async def main(prefix):
    downloads = prefix.with_name("conda-downloads")
    records = await rattler.solve(
        ["conda-forge"],
        SPECS,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
