"""A small Kubernetes client for the stand-ins, so that they share no code with the product."""

import base64
import http.client
import json
import ssl
import tempfile
import time
import urllib.parse
from pathlib import Path

import yaml

CONFIG = "/apis/config.openshift.io/v1"
CSRS = "/apis/certificates.k8s.io/v1/certificatesigningrequests"
ERRORS = (OSError, http.client.HTTPException)


class ApiError(OSError):
    pass


def until(attempt, seconds=120):
    deadline = time.monotonic() + seconds
    while True:
        try:
            return attempt()
        except ERRORS:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.2)


def b64(text):
    return base64.b64encode(text.encode()).decode()


def unb64(text):
    return base64.b64decode(text).decode()


def now(offset=0):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() + offset))


def condition(item, kind):
    return next((each for each in item.get("status", {}).get("conditions", []) if each["type"] == kind), {})


def with_conditions(item, wanted):
    """Return conditions for {type: (status, message[, reason])}, or None if the item has them already."""
    conditions, has_news = [], False
    for kind, (status, message, *reason) in wanted.items():
        old = condition(item, kind)
        has_news |= (old.get("status"), old.get("message", "")) != (status, message)
        since = old["lastTransitionTime"] if old.get("status") == status else now()
        conditions.append({"type": kind, "status": status, "message": message, "lastTransitionTime": since})
        if any(reason):
            conditions[-1]["reason"] = reason[0]
    return conditions if has_news else None


def kubeconfig(server, ca, client):
    return yaml.safe_dump(
        {
            "clusters": [{"name": "cluster", "cluster": {"server": server, "certificate-authority-data": b64(ca)}}],
            "contexts": [{"name": "admin", "context": {"cluster": "cluster", "user": "admin"}}],
            "current-context": "admin",
            "users": [
                {
                    "name": "admin",
                    "user": {"client-certificate-data": b64(client[0]), "client-key-data": b64(client[1])},
                }
            ],
        }
    )


class Api:
    def __init__(self, server, ca, client=None, token=None):
        self.server, self.ca = server, ca
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.context = ssl.create_default_context(cadata=ca)
        self.connection = None
        if client:
            with tempfile.NamedTemporaryFile("w") as file:
                file.write("".join(client))
                file.flush()
                self.context.load_cert_chain(file.name)

    @classmethod
    def from_kubeconfig(cls, path):
        config = yaml.safe_load(Path(path).read_text())
        cluster, user = config["clusters"][0]["cluster"], config["users"][0]["user"]
        client = unb64(user["client-certificate-data"]), unb64(user["client-key-data"])
        return cls(cluster["server"], unb64(cluster["certificate-authority-data"]), client)

    def acting_as(self, client=None, token=None):
        return Api(self.server, self.ca, client, token)

    def call(self, method, path, body=None, allow=()):
        """Return the reply's object, or None if its status is one of `allow`."""
        patch = "json-patch" if isinstance(body, list) else "merge-patch"
        kind = f"application/{patch}+json" if method == "PATCH" else "application/json"
        try:
            if not self.connection:
                host = urllib.parse.urlsplit(self.server).netloc
                self.connection = http.client.HTTPSConnection(host, timeout=10, context=self.context)
            self.connection.request(method, path, body and json.dumps(body), {"Content-Type": kind, **self.headers})
            reply = self.connection.getresponse()
            text = reply.read().decode()
        except ERRORS:
            self.connection = None
            raise
        if reply.status in allow:
            return None
        if reply.status >= 300:
            raise ApiError(f"{method} {path}: {reply.status} {text[:400]}")
        return json.loads(text) if text.startswith("{") else text

    def get(self, path):
        return self.call("GET", path, allow=[404])

    def items(self, path):
        return self.call("GET", path)["items"]

    def create(self, path, name, **fields):
        """Create an object unless it exists."""
        fields["metadata"] = {"name": name, **fields.get("metadata", {})}
        return self.call("POST", path, fields, allow=[409])

    def set_status(self, path, status):
        return self.call("PATCH", f"{path}/status", [{"op": "add", "path": "/status", "value": status}])

    def file_csr(self, request, signer, usages):
        spec = {"request": b64(request), "signerName": f"kubernetes.io/{signer}", "usages": usages}
        return self.call("POST", CSRS, {"metadata": {"generateName": "csr-"}, "spec": spec})["metadata"]["name"]
