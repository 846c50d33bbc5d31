"""Ignition configs, in the spec version that the real installer writes."""

import json

from .api import b64


def _data(text):
    return f"data:text/plain;charset=utf-8;base64,{b64(text)}"


def pointer(domain, role, ca):
    merge = [{"source": f"https://api-int.{domain}:22623/config/{role}"}]
    security = {"tls": {"certificateAuthorities": [{"source": _data(ca)}]}}
    return json.dumps({"ignition": {"config": {"merge": merge}, "security": security, "version": "3.2.0"}})


def machine(cluster, role, domain, ssh_key, files=()):
    files = {"/etc/practice/node": f"cluster={cluster} role={role} domain={domain}\n", **dict(files)}
    entries = [{"path": path, "mode": 0o600, "contents": {"source": _data(text)}} for path, text in files.items()]
    users = [{"name": "core", "sshAuthorizedKeys": [ssh_key]}]
    return json.dumps({"ignition": {"version": "3.2.0"}, "passwd": {"users": users}, "storage": {"files": entries}})
