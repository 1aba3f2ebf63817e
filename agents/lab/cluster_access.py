"""How a Dask scheduler may be reached. One without TLS runs the code of whoever connects to it."""

import ssl
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from distributed import Security
from distributed.comm import parse_address

from common.errors import SettingsError

_ENCRYPTED = ("tls", "wss")


def security_for(address: str, key: Path | None, *, allow_open: bool) -> Any:
    """None leaves it to Dask's own configuration. A wrong address gives ValueError."""
    scheme, place = parse_address(address)
    if scheme in _ENCRYPTED:
        return _with_key(address, key)
    if not (allow_open or _is_loopback(urlsplit(f"//{place}").hostname or "")):
        raise SettingsError(
            f"The scheduler at {address} has no TLS, so anyone who can reach it can run code on every worker "
            "and on this computer. Start it with TLS as docs/papers.md shows, and give its tls:// address "
            "and --cluster-key. Or, on a network that you trust, add --open-cluster."
        )
    return None


def _with_key(address: str, key: Path | None) -> Any:
    """One file is the authority, the certificate and its key, as every machine of the cluster has it."""
    security = (
        Security(tls_ca_file=str(key), tls_client_cert=str(key), tls_client_key=None) if key else Security()
    )
    try:
        if security.get_connection_args("client")["ssl_context"]:
            return security
    except OSError as error:
        cause = (
            "it does not hold both a certificate and its key"
            if isinstance(error, ssl.SSLError)
            else error.strerror
        )
        raise SettingsError(
            f"Cannot use {key or 'the TLS files that Dask is configured with'}: {cause}. "
            "Give --cluster-key a copy of the file that the scheduler has."
        ) from None
    raise SettingsError(f"{address} needs the cluster's key. Give --cluster-key a copy of the scheduler's.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
