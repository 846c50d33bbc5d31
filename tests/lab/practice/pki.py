"""Keys, certificates and signing requests, as PEM text."""

import datetime
import ipaddress
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.x509.oid import NameOID

PEM = serialization.Encoding.PEM


class Pair(NamedTuple):
    cert: str
    key: str

    def write(self, stem):
        stem.with_suffix(".crt").write_text(self.cert)
        stem.with_suffix(".key").write_text(self.key)
        return stem.with_suffix(".crt"), stem.with_suffix(".key")


def _key_text(key):
    return key.private_bytes(PEM, serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()).decode()


def _subject(common_name, organisations):
    parts = [x509.NameAttribute(NameOID.ORGANIZATION_NAME, each) for each in organisations]
    return x509.Name([*parts, x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _alternative_name(name):
    if isinstance(name, x509.GeneralName):
        return name
    try:
        return x509.IPAddress(ipaddress.ip_address(name))
    except ValueError:
        return x509.DNSName(name)


def issue(common_name, issuer=None, *, organisations=(), names=(), use_rsa=False, hours=24 * 3650):
    """Make a certificate; without an issuer, a self-signed CA."""
    key = rsa.generate_private_key(65537, 2048) if use_rsa else ec.generate_private_key(ec.SECP256R1())
    subject = _subject(common_name, organisations)
    signer = serialization.load_pem_private_key(issuer.key.encode(), None) if issuer else key
    now = datetime.datetime.now(datetime.timezone.utc)
    builder = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(x509.load_pem_x509_certificate(issuer.cert.encode()).subject if issuer else subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=2))
        .not_valid_after(now + datetime.timedelta(hours=hours))
        .add_extension(x509.BasicConstraints(ca=not issuer, path_length=None), critical=True)
        .add_extension(x509.KeyUsage(True, False, False, False, False, not issuer, False, False, False), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .add_extension(x509.AuthorityKeyIdentifier.from_issuer_public_key(signer.public_key()), critical=False)
    )
    if names:
        builder = builder.add_extension(x509.SubjectAlternativeName(map(_alternative_name, names)), critical=False)
    return Pair(builder.sign(signer, hashes.SHA256()).public_bytes(PEM).decode(), _key_text(key))


def request(common_name, organisations=("system:nodes",), names=()):
    """Make a PKCS#10 request; the pair holds it in place of a certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    builder = x509.CertificateSigningRequestBuilder().subject_name(_subject(common_name, organisations))
    if names:
        builder = builder.add_extension(x509.SubjectAlternativeName(map(_alternative_name, names)), critical=False)
    return Pair(builder.sign(key, hashes.SHA256()).public_bytes(PEM).decode(), _key_text(key))
