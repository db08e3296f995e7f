"""The installation's Web Push key. A browser's subscription is good for this key alone."""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_encode

from reminders.models import Installation
from reminders.sealing import seal, unseal


def secret() -> str:
    """Made by whichever process asks first."""
    installation, _ = Installation.objects.get_or_create(id=Installation.ID)
    if not installation.sealed_push_key:
        number = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
        Installation.objects.filter(sealed_push_key="").update(sealed_push_key=seal(f"{number:x}"))
        installation.refresh_from_db()
    return str(unseal(installation.sealed_push_key))


def private_key(secret: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int(secret, 16), ec.SECP256R1())


def public() -> str:
    """As a browser's `applicationServerKey`."""
    key = private_key(secret()).public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))
