"""Putting a token on the gateway of a game of our own, which would let any program run any Java code.

The game's py4j is older than tokens, so the jar that came with our py4j goes ahead of it on the class path.
The game has no option for a token, so it is set through the gateway, as the first thing that is done there.
"""

import logging
import site
from contextlib import closing
from functools import cache
from pathlib import Path

from py4j.java_gateway import GatewayParameters, JavaGateway, find_jar_path
from py4j.version import __version__

from agents.games.fightingice import timeouts
from agents.games.fightingice.v4.fields import java_field

_log = logging.getLogger(__name__)


@cache
def jar_with_tokens() -> Path | None:
    # py4j does not look where `pip install --user` puts the jar on Windows.
    jar = Path(find_jar_path() or f"{site.getuserbase()}/share/py4j/py4j{__version__}.jar")
    if jar.is_file():
        return jar.resolve()
    _log.warning(
        "py4j's jar is missing, so any program on this computer can run code through FightingICE 4.5. "
        "Install crowdfight again with pip, or use FightingICE 7."
    )
    return None


def lock_gateway(address: tuple[str, int], token: str) -> None:
    """From now on the game asks every new connection for the token, and gives it when it calls us."""
    parameters = GatewayParameters(
        *address, read_timeout=timeouts.FRAME_SECONDS, enable_memory_management=False
    )
    with closing(JavaGateway(gateway_parameters=parameters)) as gateway:
        server = gateway.java_gateway_server
        java_field(gateway, "py4j.GatewayServer.authToken").set(server, token)
        java_field(gateway, "py4j.CallbackClient.authToken").set(server.getCallbackClient(), token)
