"""Start the lab's servers, and stay to listen to the guests."""

import base64
import io
import pickle
import socket
import subprocess
import tarfile
import threading
import time
import urllib.parse
import zlib
from pathlib import Path

import yaml

from . import bootkube, pki, web
from .api import until
from .cluster import Cluster
from .listener import listen
from .passwords import bcrypt
from .places import (
    ADDRESS,
    BASIC_REGISTRY,
    CACHE,
    GUEST_PORT,
    PASSWORD,
    PROXY_PORT,
    REGISTRY,
    REQUEST_LOG,
    RUN,
    SWITCHES,
    TOKEN_PORT,
    USER,
    WEB_PORT,
    WORLD,
    is_on,
    switch,
)

CLUSTERS = {}
RESUMING = threading.Lock()


def start_registry(address, auth):
    config = RUN / f"registry-{address}.yml"
    settings = {
        "version": 0.1,
        "log": {"level": "error", "accesslog": {"disabled": True}},
        "storage": {"filesystem": {"rootdirectory": str(WORLD / "registry")}},
        "http": {"addr": address, "tls": {"certificate": str(WORLD / "server.crt"), "key": str(WORLD / "server.key")}},
        "auth": auth,
    }
    config.write_text(yaml.safe_dump(settings))
    subprocess.Popen([CACHE / "debs/root/usr/bin/docker-registry", "serve", config])


def network_of(request):
    """Return the interface through which a guest has come. Copies of one cluster differ in nothing else."""
    address = int.from_bytes(socket.inet_aton(request.client_address[0]), "little")
    routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
    return max((int(route[7], 16), route[0]) for route in routes if address & int(route[7], 16) == int(route[1], 16))[1]


def start_cluster(request):
    packed = base64.b64decode(request.rfile.read(int(request.headers["Content-Length"])))
    with tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        files = {each.name[1:]: tar.extractfile(each).read().decode() for each in tar if each.isfile()}
    assets = bootkube.Assets(files)
    # A live system has the cluster only in its memory, so each of its boots begins a new one.
    key = assets.id, network_of(request)
    if assets.is_in_place and key in CLUSTERS:
        CLUSTERS.pop(key).close()
    try:
        if key not in CLUSTERS:
            CLUSTERS[key] = Cluster(assets, key[1])
    except bootkube.Failure as failure:
        return f"{failure}\n"
    return "bootkube.sh[2211]: Starting cluster-bootstrap...\n"


def take_api_data(request, machine):
    """A master's disk is older than its last boot after a revert, and unknown after a move. The cluster follows it."""
    saved = pickle.loads(zlib.decompress(base64.b64decode(request.rfile.read(int(request.headers["Content-Length"])))))
    assets = bootkube.Assets(saved["files"])
    key = assets.id, network_of(request)
    with RESUMING:
        known = CLUSTERS.get(key)
        if (
            known
            and machine in known.kubelets
            and known.kubelets[machine].boot == saved["state"]["kubelets"][machine].boot
        ):
            return
        if known:
            CLUSTERS.pop(key).close()
        CLUSTERS[key] = Cluster(assets, key[1], saved)


def serve_node_image(request):
    """Send the image at once, or over a slow line, or fail as many times as the switch says."""
    if failures := int(switch("dead-pull", 0)):
        (SWITCHES / "dead-pull").write_text(str(failures - 1))
        return request.reply(500)
    seconds, each_second = int(switch("slow-line", 0)), bytes(512 * 1024)
    request.reply(200, Content_Length=seconds * len(each_second))
    for _ in range(seconds):
        request.wfile.write(each_second)
        if is_on("slow-line"):
            time.sleep(1)
    return None


def guests(request):
    url = urllib.parse.urlsplit(request.path)
    report = dict(urllib.parse.parse_qsl(url.query))
    if url.path == "/bootkube":
        return request.reply(200, start_cluster(request))
    if request.command == "POST":
        take_api_data(request, report["machine"])
        return request.reply(200)
    if url.path == "/node-image":
        return serve_node_image(request)
    if url.path == "/hold":
        return request.reply(200 if switch("hold-live-system") == report["before"] else 404)
    cluster = CLUSTERS.get((report["cluster"], network_of(request)))
    if not cluster:
        return request.reply(404)
    if url.path == "/api-data":
        if not cluster.up_since or not cluster.bootstrapped:
            return request.reply(404)
        return request.reply(200, base64.b64encode(zlib.compress(pickle.dumps(cluster.save()), 1)))
    if url.path == "/keys":
        return request.reply(200, cluster.keys_for(report["role"]) + "\n")
    if url.path == "/master.ign":
        return request.reply(200, cluster.config_for("master"))
    report["source"] = request.client_address[0]
    return request.reply(200, "".join(f"{order}\n" for order in cluster.beat(report)))


def main():
    REQUEST_LOG.touch()
    (RUN / "htpasswd").write_text(f"{USER}:{bcrypt(PASSWORD)}\n")
    realm = f"https://{ADDRESS}:{TOKEN_PORT}/token"
    tokens = {"realm": realm, "service": "registry", "issuer": "lab", "rootcertbundle": str(WORLD / "token.crt")}
    start_registry(REGISTRY, {"token": tokens})
    start_registry(BASIC_REGISTRY, {"htpasswd": {"realm": "lab", "path": str(RUN / "htpasswd")}})
    listen(web.token, TOKEN_PORT, pki.Pair((WORLD / "server.crt").read_text(), (WORLD / "server.key").read_text()))
    listen(web.files, WEB_PORT)
    listen(web.proxy, PROXY_PORT)
    listen(guests, GUEST_PORT)
    for registry in (REGISTRY, BASIC_REGISTRY):
        until(lambda address=registry: socket.create_connection(address.split(":")).close())
    (RUN / "ready").touch()
    threading.Event().wait()


if __name__ == "__main__":
    main()
