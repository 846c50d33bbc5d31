"""The lab's releases, and how to reach them."""

import json

from practice.places import WEB, WORLD
from practice.world import installer

PULLSPECS = json.loads((WORLD / "releases.json").read_text())
SECRET_FILE = WORLD / "pull-secret.json"
SECRET = SECRET_FILE.read_text()
CA = (WORLD / "ca.crt").read_text()
URLS = {
    "mirror_url": f"{WEB}/pub",
    "graph_url": f"{WEB}/graph",
    "release_controller_url": f"{WEB}/controller",
    "okd_download_url": f"{WEB}/okd/releases/download",
}


def digest(tag):
    return PULLSPECS[tag].split("@")[1]


def own_installer(folder, *values):
    path = folder / "my installer"
    path.write_bytes(installer(*values))
    path.chmod(0o755)
    return str(path)
