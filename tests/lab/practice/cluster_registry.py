"""The cluster's image registry, as its route shows it. A real registry stores the images.

As in OpenShift, the password is the user's API token, a repository is PROJECT/NAME, and the API's RBAC decides.
"""

import http.client
import json
import re
import socket
import subprocess
import threading

import yaml

from .api import until
from .control_plane import PORTS
from .oauth import basic_login
from .places import CACHE


class ClusterRegistry:
    def __init__(self, cluster):
        self.cluster, self.process, self.port, self.lock = cluster, None, next(PORTS), threading.Lock()

    def _start(self):
        folder = self.cluster.plane.folder
        settings = {
            "version": 0.1,
            "log": {"level": "error", "accesslog": {"disabled": True}},
            "storage": {"filesystem": {"rootdirectory": str(folder / "images")}},
            "http": {"addr": f"127.0.0.1:{self.port}", "relativeurls": True},
        }
        (folder / "registry.yml").write_text(yaml.safe_dump(settings))
        self.process = subprocess.Popen([CACHE / "debs/root/usr/bin/docker-registry", "serve", folder / "registry.yml"])
        until(lambda: socket.create_connection(("127.0.0.1", self.port)).close())

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def _may(self, token, verb, project):
        admin = self.cluster.plane.client()
        asked = {"namespace": project, "verb": verb, "group": "image.openshift.io", "resource": "imagestreams", "subresource": "layers"}  # fmt: skip
        user = admin.acting_as(token=token)
        review = user.call("POST", "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews", {"spec": {"resourceAttributes": asked}})  # fmt: skip
        return review["status"]["allowed"] and admin.get(f"/api/v1/namespaces/{project}")

    def _forward(self, request):
        with self.lock:
            if not self.process:
                self._start()
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        # A client may give a header several times, as podman does with Accept.
        headers = {name: ", ".join(request.headers.get_all(name)) for name in request.headers}
        headers.pop("Transfer-Encoding", None)
        connection.request(request.command, request.path, _body(request), headers)
        reply = connection.getresponse()
        request.reply(reply.status, reply.read(), **{name.replace("-", "_"): value for name, value in reply.getheaders() if name != "Transfer-Encoding"})  # fmt: skip

    def answer(self, request):
        user_of = self.cluster.oauth.user_of
        if request.path.startswith("/openshift/token"):
            _, token = basic_login(request)
            return request.reply(200, json.dumps({"token": token})) if user_of(token) else request.reply(401)
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        challenge = f'Bearer realm="https://{request.headers["Host"]}/openshift/token"'
        if not user_of(token):
            return request.reply(401, WWW_Authenticate=challenge)
        if request.path != "/v2/":
            repository = re.match(r"/v2/([^/]+)/[^/]+/(blobs|manifests|tags)/", request.path)
            if not repository or not self._may(
                token, "get" if request.command in ("GET", "HEAD") else "update", repository[1]
            ):
                return request.reply(403, '{"errors": [{"code": "DENIED", "message": "access denied"}]}')
        return self._forward(request)


def _body(request):
    if request.headers["Transfer-Encoding"] != "chunked":
        return request.rfile.read(int(request.headers.get("Content-Length", 0)))
    body = b""
    while size := int(request.rfile.readline(), 16):
        body += request.rfile.read(size + 2)[:-2]
    return body
