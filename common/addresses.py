"""Hosts and ports, as people type them."""

from yarl import URL


def host_and_port(text: str) -> tuple[str, int | None]:
    """Of `HOST` or `HOST:PORT`. Anything else gives a ValueError, whose text may quote it."""
    url = URL(f"//{text}")
    host, port = url.raw_host or "", url.explicit_port
    # A socket encodes the name in this way, and would fail on `a..b`.
    if not host.encode("idna") or port == 0 or url != URL.build(host=host, port=port):
        raise ValueError("it should be HOST:PORT")
    return host, port
