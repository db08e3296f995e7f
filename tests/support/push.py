"""A browser's side of Web Push, written from RFC 8291 and RFC 8292 and not with our libraries."""

import json
import os

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode as decode
from django.utils.http import urlsafe_base64_encode as encode


class Subscription:
    def __init__(self):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )

    def fields(self, endpoint):
        return {"endpoint": endpoint, "p256dh": encode(self._point), "auth": encode(self._auth)}

    def decrypt(self, body):
        salt, their_point, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public(their_point))
        secret = _derive(shared, self._auth, b"WebPush: info\0" + self._point + their_point, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        plain = AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")
        assert plain[-1] == 2, "a push is a single, last record"
        return json.loads(plain[:-1])


def verified_claims(authorization, server_key):
    parts = dict(
        each.strip().split("=") for each in authorization.removeprefix("vapid ").split(",")
    )
    assert parts["k"] == server_key
    header, claims, signature = parts["t"].split(".")
    assert json.loads(decode(header))["alg"] == "ES256"
    halves = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    _public(decode(server_key)).verify(
        encode_dss_signature(*halves), f"{header}.{claims}".encode(), ec.ECDSA(SHA256())
    )
    return json.loads(decode(claims))


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _derive(secret, salt, info, length):
    return HKDF(SHA256(), length, salt, info).derive(secret)
