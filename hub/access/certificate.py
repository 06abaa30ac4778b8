"""The hub's own certificate. A browser gives a page the camera only over HTTPS, and nobody else can vouch for a hub.

It is no authority and signs nothing, so a phone that accepts it trusts this one address and no other site. It is kept,
because a new one would bring the browser's warning back in the middle of a night.
"""

import ssl
from datetime import UTC, datetime, timedelta
from functools import partial
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from hub.access.notices import read_or_set_aside
from plumbing.files import write_private

LASTS = timedelta(days=800)  # Apple's limit is 825
RENEWED_WITHIN = timedelta(days=2)


def secure_context(path: Path, host: str) -> ssl.SSLContext:
    if context := read_or_set_aside(path, partial(_loaded, path)):
        return context
    write_private(path, _new_key_and_certificate(host))
    return _context(path)


def _loaded(path: Path, text: str) -> ssl.SSLContext | None:
    """None if it is about to expire."""
    if x509.load_pem_x509_certificate(text.encode()).not_valid_after_utc < datetime.now(UTC) + RENEWED_WITHIN:
        return None
    try:
        return _context(path)
    except ssl.SSLError:
        raise ValueError("Its key is damaged.") from None


def _context(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _named(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _new_key_and_certificate(host: str) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Bunco hub")])
    yesterday = datetime.now(UTC) - timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), yesterday, yesterday + LASTS)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.SubjectAlternativeName([_named(host)]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private
