"""Reading settings from the environment, exactly as they are written."""

import os
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import certifi
from django.core.exceptions import ImproperlyConfigured

ESCAPES = {"/": "%2F", "?": "%3F", "#": "%23"}


def text(name: str) -> str:
    return os.environ.get(name, "")


def listed(name: str) -> list[str]:
    return [each.strip() for each in text(name).split(",") if each.strip()]


def count(name: str, default: int) -> int:
    if not re.fullmatch("[0-9]*", text(name)):
        raise ImproperlyConfigured(f"{name} must be a whole number.")
    return int(text(name) or default)


def address(name: str, *, reads: str = "") -> str:
    """A server's address, unless its password has a character that would end it early.

    `reads` are those characters that this address's parser takes as they are.
    """
    url, enders = text(name), [each for each in ESCAPES if each not in reads]
    after_scheme = re.sub(r"\?\w+=[^/:]*$", "", url.partition("://")[2])
    sign_in = after_scheme.rpartition("@")[0]
    if not sign_in.startswith("/") and (found := [each for each in enders if each in sign_in]):
        cure = " and ".join(f"{each} as {ESCAPES[each]}" for each in found)
        raise ImproperlyConfigured(f"In the user name and password of {name}, write {cure}.")
    return url


def verified(redis_url: str) -> str:
    """Make a TLS address check the certificate, in words that Celery and redis-py both read."""
    url = urlsplit(redis_url)
    if url.scheme != "rediss":
        return redis_url
    options = {"ssl_cert_reqs": "required", "ssl_ca_certs": certifi.where()}
    options |= dict(parse_qsl(url.query))
    options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    return url._replace(query=urlencode(options)).geturl()
