"""Keeps secrets unreadable in the database: hashed if we only check them, else encrypted."""

import hashlib
from functools import lru_cache
from typing import Any

import orjson
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode


def digest(secret: str) -> str:
    """For long random secrets, which need no salt or slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def seal(value: Any) -> str:
    return _cipher(settings.SECRET_KEY).encrypt(orjson.dumps(value)).decode()


def unseal(sealed: str) -> Any:
    return orjson.loads(_cipher(settings.SECRET_KEY).decrypt(sealed))


def reseal(sealed: str, old_key: str) -> str:
    """Under our key. What the old one cannot open stays as it is.

    A restore does this to every column whose name starts with `sealed_`.
    """
    try:
        return _cipher(settings.SECRET_KEY).encrypt(_cipher(old_key).decrypt(sealed)).decode()
    except InvalidToken:
        return sealed


@lru_cache
def _cipher(secret_key: str) -> Fernet:
    key = salted_hmac("sealing", "", secret=secret_key, algorithm="sha256").digest()
    return Fernet(urlsafe_base64_encode(key) + "=")
