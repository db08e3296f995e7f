"""Keeps secrets out of responses, and secrets and phone numbers out of the audit trail."""

import re
from functools import lru_cache
from typing import Any

SECRET_FIELD = re.compile(
    r"(^|_)(password|passwd|pwd|passphrase|secret|credential)s?(_|$)"
    r"|((?<!page_)token|authorization|cookie|(api|access|private|signing|encryption|session)_?keys?)$"
    r"|(api|access|auth|refresh)_?tokens$"
)
WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|[-.]")

SECRET_TEXT = re.compile(
    # What follows a word that announces a secret, or a user name in a URL.
    r"(?P<label>(bearer|authorization:\s*basic)\s+|://[^\s:/]*:(?=[^\s/]*@)"
    r"|(password|passwd|pwd|secret|token|api[-_ ]?key|密码|密钥|令牌)"
    r"[\\\"']*\s*(is\b|是|为|[=:：])[\s\\\"']*)"
    r"[^\s\"\\]+"
    # What looks like one.
    r"|(?<![a-z0-9])(tdai_|whsec_|sk-|gh[pousr]_|xox[a-z]-|AKIA|eyJ)[\w.+/=-]{8,}"
    r"|[a-z0-9_+/-]{32,}={0,2}",
    re.IGNORECASE | re.ASCII,
)
# Dates and times are tried first, so that they are not taken for phone numbers.
PHONE = re.compile(
    r"(?P<date>(?<!\d)\d{4}[-/]\d\d[-/]\d\d(?!\d)([T ]\d\d:[\d:+-]+)?)"
    r"|\+?\(?\d([\s()./\u2010-\u2015-]{0,2}\d){6,}"
)
MASK = "***"
CONTAINERS = (dict, list, tuple)


def without_secrets(data: Any) -> Any:
    """Drops fields by their names, at any depth. Text is never touched: it is the person's."""
    if isinstance(data, dict):
        return {
            key: without_secrets(value) if isinstance(value, CONTAINERS) else value
            for key, value in data.items()
            if not _is_secret(key)
        }
    return [without_secrets(each) for each in data] if isinstance(data, list | tuple) else data


def masked(text: str) -> str:
    text = SECRET_TEXT.sub(lambda found: (found["label"] or "") + MASK, text)
    return PHONE.sub(lambda found: found["date"] or MASK + found[0][-2:], text)


@lru_cache(maxsize=4096)
def _is_secret(name: object) -> bool:
    return bool(SECRET_FIELD.search(WORD_BREAK.sub("_", str(name)).lower()))
