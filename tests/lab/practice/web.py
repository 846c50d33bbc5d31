"""The lab's internet: the mirror and its neighbours, the registry's token service, and a proxy."""

import base64
import json
import select
import socket
import time
import urllib.parse

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding

from .places import PASSWORD, REQUEST_LOG, USER, WORLD, switch


def note(line):
    with REQUEST_LOG.open("a") as log:
        print(line, file=log)


def files(request):
    url = urllib.parse.urlsplit(request.path)
    note(f"{request.command} {request.path}")
    path = WORLD / "web" / url.path.lstrip("/")
    if url.path == "/graph":
        query = dict(urllib.parse.parse_qsl(url.query))
        path = WORLD / "web/graphs" / f"{query['channel']}-{query['arch']}"
        if request.headers["Accept"] != "application/json":
            return request.reply(406)
        if not path.exists():
            return request.reply(200, '{"version":1,"nodes":[],"edges":[]}')
    if not path.is_file():
        return request.reply(404, "<html><body>Not Found</body></html>")
    size, start = path.stat().st_size, int(request.headers.get("Range", "bytes=0-")[6:-1])
    if start >= size > 0:
        return request.reply(416)
    headers = {"Content_Range": f"bytes {start}-{size - 1}/{size}"} if start else {}
    request.reply(206 if start else 200, Content_Length=size - start, **headers)
    with path.open("rb") as file:
        return request.connection.sendfile(file, start, int(switch("cut-downloads", 0)) or None)


def _part(content):
    return base64.urlsafe_b64encode(content if isinstance(content, bytes) else json.dumps(content).encode()).rstrip(
        b"="
    )


def token(request):
    """Grant pulls: of private/* to the lab's user, and of the rest to anyone."""
    given = request.headers["Authorization"]
    if given and given != "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode():
        return request.reply(401, '{"errors":[{"code":"UNAUTHORIZED","message":"Invalid Username or Password"}]}')
    scopes = urllib.parse.parse_qs(urllib.parse.urlsplit(request.path).query).get("scope", [])
    names = [scope.split(":")[1] for scope in scopes]
    access = [
        {"type": "repository", "name": name, "actions": ["pull"]}
        for name in names
        if given or not name.startswith("private/")
    ]
    certificate = x509.load_pem_x509_certificate((WORLD / "token.crt").read_bytes())
    header = {
        "typ": "JWT",
        "alg": "RS256",
        "x5c": [base64.b64encode(certificate.public_bytes(serialization.Encoding.DER)).decode()],
    }
    now = int(time.time())
    claims = {
        "iss": "lab",
        "aud": "registry",
        "sub": USER if given else "",
        "nbf": now - 60,
        "iat": now,
        "exp": now + 300,
        "access": access,
    }
    signed = _part(header) + b"." + _part(claims)
    key = serialization.load_pem_private_key(
        (WORLD / "token.key").read_bytes(), None, unsafe_skip_rsa_key_validation=True
    )
    signature = key.sign(signed, padding.PKCS1v15(), hashes.SHA256())
    return request.reply(
        200, json.dumps({"token": (signed + b"." + _part(signature)).decode()}), Content_Type="application/json"
    )


def proxy(request):
    """A forward proxy that wants some credentials, and notes what it was asked for."""
    if not request.headers["Proxy-Authorization"]:
        return request.reply(407)
    note(f"PROXY {request.path}")
    tunnel = request.command == "CONNECT"
    url = urllib.parse.urlsplit(f"//{request.path}" if tunnel else request.path)
    with socket.create_connection((url.hostname, url.port or 80)) as upstream:
        if tunnel:
            request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
        else:
            headers = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
            upstream.sendall(
                f"{request.command} {url._replace(scheme='', netloc='').geturl()} HTTP/1.0\r\n{headers}\r\n".encode()
            )
        peers = {upstream: request.connection, request.connection: upstream}
        while True:
            for end in select.select(list(peers), [], [])[0]:
                if not (data := end.recv(1 << 16)):
                    return None
                peers[end].sendall(data)
