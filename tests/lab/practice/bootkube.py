"""What the bootstrap machine does with its assets before it can serve anything."""

import datetime
import json
import os
import subprocess
import tempfile

from cryptography import x509

from .places import BIN


class Failure(Exception):
    """Its text is what the real machine's journal would say."""


def _oc(config, *arguments):
    """Run the real oc with nothing but the cluster's own pull secret, trust bundle and mirrors."""
    with tempfile.TemporaryDirectory() as home:
        for name, text in {"auth": config["pullSecret"], "ca": config.get("additionalTrustBundle", "")}.items():
            with open(f"{home}/{name}", "w") as file:
                file.write(text)
        image = arguments[-1]
        for entry in config.get("imageDigestSources") or config.get("imageContentSources") or []:
            if image.startswith((f"{entry['source']}@", f"{entry['source']}/")):
                image = entry["mirrors"][0] + image[len(entry["source"]) :]
        command = [BIN / "oc", *arguments[:-1], "-a", f"{home}/auth", "-o", "json", image]
        done = subprocess.run(
            command,
            env={"HOME": home, "SSL_CERT_FILE": f"{home}/ca", "PATH": os.defpath},
            text=True,
            capture_output=True,
        )
    if done.returncode:
        raise Failure(f"release-image-download.sh[1502]: Error: initializing source docker://{image}: {done.stderr}")
    return json.loads(done.stdout)


def check(assets, config):
    """Pull the release and one component, and return the release's version."""
    release = _oc(config, "adm", "release", "info", assets["release-image"])
    component = release["references"]["spec"]["tags"][0]["from"]["name"]
    _oc(config, "image", "info", component)
    version = release["metadata"]["version"]
    built_for = assets["installer-version"]
    if built_for[0].isdigit() and version.split(".")[:2] != built_for.split(".")[:2]:
        raise Failure("bootkube.sh[2211]: Error: unknown flag: --infra-config-file")
    expiry = x509.load_pem_x509_certificate(assets["tls/kubelet-signer.crt"].encode()).not_valid_after_utc
    if expiry < datetime.datetime.now(datetime.timezone.utc):
        raise Failure(
            f"bootkube.sh[2211]: x509: certificate has expired or is not yet valid: current time is after {expiry}"
        )
    return version
