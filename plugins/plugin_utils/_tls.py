"""Read and check the user's own certificate chain and its key, before either reaches a cluster."""

from __future__ import annotations

import datetime
import re
import sys
from typing import Any

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.x509.oid import ExtendedKeyUsageOID

from ..module_utils._basics.errors import Failure
from ..module_utils._release.certificates import ca_bundle

_PEM = serialization.Encoding.PEM


def _title(certificate: x509.Certificate) -> str:
    return f"the certificate of {certificate.subject.rfc4514_string() or 'no name'}"


def _has_issued(issuer: x509.Certificate, certificate: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(issuer)
    except (ValueError, TypeError, InvalidSignature, UnsupportedAlgorithm):
        return False
    return issuer != certificate


def _leaf_first(certificates: list[x509.Certificate], name: str) -> list[x509.Certificate]:
    """Return them in the order of a chain, whatever their order in the file."""
    leaves = [one for one in certificates if not any(_has_issued(one, other) for other in certificates)]
    if len(leaves) != 1:
        cause = f"it is not one chain: nothing in it is signed by {' or by '.join(map(_title, leaves))}"
        raise Failure(name, cause, "Give the server's certificate with just the CAs that lead to it.")
    chain = leaves
    while issuers := [one for one in certificates if one not in chain and _has_issued(one, chain[-1])]:
        chain.append(issuers[0])
    return chain


def _check_dates(certificate: x509.Certificate, name: str) -> None:
    # The first two came with cryptography 42, which deprecates the others.
    start = getattr(certificate, "not_valid_before_utc", None) or certificate.not_valid_before
    end = getattr(certificate, "not_valid_after_utc", None) or certificate.not_valid_after
    now = datetime.datetime.now(datetime.timezone.utc)
    if not start.replace(tzinfo=now.tzinfo) <= now <= end.replace(tzinfo=now.tzinfo):
        cause = f"{_title(certificate)} is valid only from {start:%Y-%m-%d %H:%M} to {end:%Y-%m-%d %H:%M} UTC"
        raise Failure(name, cause, "Renew it, or check the controller's clock.")


def _server_names(leaf: x509.Certificate, name: str) -> list[str]:
    names = []
    for extension in leaf.extensions:
        value = extension.value
        if isinstance(value, x509.ExtendedKeyUsage) and ExtendedKeyUsageOID.SERVER_AUTH not in value:
            raise Failure(name, f"{_title(leaf)} is not for a server", "Have it issued with the usage serverAuth.")
        if isinstance(value, x509.SubjectAlternativeName):
            names = [host.lower() for host in value.get_values_for_type(x509.DNSName)]
    return names


def certificate(text: str, name: str) -> dict[str, Any]:
    """Return the `chain` as PEM, its last certificate as the `anchor`, and the leaf's DNS `names`."""
    if not hasattr(x509.Certificate, "verify_directly_issued_by"):
        remedy = f"Upgrade it where Ansible is: `{sys.executable} -m pip install --upgrade cryptography`."
        raise Failure(name, "checking it takes cryptography 40 or later on the controller", remedy)
    found = x509.load_pem_x509_certificates(ca_bundle(text, name).encode())
    chain = _leaf_first(list(dict.fromkeys(found)), name)
    for member in chain:
        _check_dates(member, name)
    texts = [member.public_bytes(_PEM).decode() for member in chain]
    return {"chain": "".join(texts), "anchor": texts[-1], "names": _server_names(chain[0], name)}


def key(text: str, name: str) -> str:
    """Return the private key alone, as PEM. The file may hold the certificates too."""
    block = re.search(r"-----BEGIN [A-Z ]*PRIVATE KEY-----.*?-----END [A-Z ]*PRIVATE KEY-----", text, re.DOTALL)
    if block and "ENCRYPTED" in block[0]:
        raise Failure(name, "the key has a passphrase", "Write it without one: `openssl pkey -in FILE -out NEW`.")
    try:
        lines = map(str.strip, (block or [""])[0].splitlines())
        loaded = serialization.load_pem_private_key("\n".join(lines).encode(), None)
    except (ValueError, UnsupportedAlgorithm):
        raise Failure(name, "it holds no PEM private key", "Give the key of ocplab_tls_cert_file.") from None
    return loaded.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()).decode()


def pair_problem(chain: dict[str, Any] | None, key_text: str | None) -> Failure | None:
    if not chain or not key_text:
        cause = "only one of it and ocplab_tls_key_file is set"
        return Failure(
            "ocplab_tls_cert_file", cause, "Set both. They may name one file that has the chain and the key."
        )
    leaf = x509.load_pem_x509_certificate(chain["chain"].encode())
    keys = (leaf.public_key(), serialization.load_pem_private_key(key_text.encode(), None).public_key())
    first, second = (each.public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo) for each in keys)
    if first != second:
        return Failure("ocplab_tls_key_file", f"it is not the key of {_title(leaf)}", "Give the key that goes with it.")
    return None
