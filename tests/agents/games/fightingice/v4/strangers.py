"""Another program on the computer, which asks both ends of py4j something harmless."""

import socket
from contextlib import suppress

import psutil

from tests.agents.games.fightingice.watching import jvms_under

_ABOUT_A_PACKAGE, _FORGET_NOTHING = b"r\nu\njava\nrj\ne\n", b"g\nnothing\ne\n"


def stranger():
    """To be made before the game starts. It gives a function that tells if the game, and we, obey it."""
    ports_before = _ports(psutil.Process())

    def is_obeyed():
        (jvm,) = jvms_under()
        (games,), (ours,) = _ports(jvm), _ports(psutil.Process()) - ports_before
        return _obeys(games, _ABOUT_A_PACKAGE), _obeys(ours, _FORGET_NOTHING)

    return is_obeyed


def _ports(process):
    return {each.laddr.port for each in process.net_connections() if each.status == psutil.CONN_LISTEN}


def _obeys(port, request):
    with socket.create_connection(("127.0.0.1", port)) as connection, suppress(ConnectionError):
        connection.sendall(request)
        return connection.recv(100).startswith(b"!y")
    return False
