"""Write container images into the storage folder of a real registry."""

import gzip
import hashlib
import io
import json
import tarfile

MANIFEST = "application/vnd.docker.distribution.manifest.v2+json"
LIST = "application/vnd.docker.distribution.manifest.list.v2+json"


def archive(files):
    """Return a .tar.gz of {path: bytes}."""
    plain = io.BytesIO()
    with tarfile.open(fileobj=plain, mode="w") as tar:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size, member.mode = len(content), 0o755
            tar.addfile(member, io.BytesIO(content))
    return gzip.compress(plain.getvalue(), compresslevel=1, mtime=0)


class Storage:
    def __init__(self, root):
        self.root = root / "docker/registry/v2"

    def _link(self, repository, path, digest):
        link = self.root / "repositories" / repository / path / "link"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.write_text(digest)

    def _blob(self, repository, content, media_type, under="_layers"):
        hexed = hashlib.sha256(content).hexdigest()
        data = self.root / "blobs/sha256" / hexed[:2] / hexed / "data"
        if not data.exists():
            data.parent.mkdir(parents=True)
            data.write_bytes(content)
        self._link(repository, f"{under}/sha256/{hexed}", f"sha256:{hexed}")
        return {"mediaType": media_type, "size": len(content), "digest": f"sha256:{hexed}"}

    def _manifest(self, repository, media_type, **fields):
        body = json.dumps({"schemaVersion": 2, "mediaType": media_type, **fields}).encode()
        return self._blob(repository, body, media_type, under="_manifests/revisions")

    def image(self, repository, layers, architecture="amd64", labels=None):
        config = {"architecture": architecture, "os": "linux", "config": {"Labels": labels or {}}}
        entry = self._manifest(
            repository,
            MANIFEST,
            config=self._blob(
                repository, json.dumps(config).encode(), "application/vnd.docker.container.image.v1+json"
            ),
            layers=[
                self._blob(repository, each, "application/vnd.docker.image.rootfs.diff.tar.gzip") for each in layers
            ],
        )
        return {**entry, "platform": {"architecture": architecture, "os": "linux"}}

    def index(self, repository, entries):
        return self._manifest(repository, LIST, manifests=entries)

    def tag(self, repository, tag, entry):
        self._link(repository, f"_manifests/tags/{tag}/current", entry["digest"])
