"""One TCP connection to the game: an opcode, then protobuf messages, each after its length."""

import socket
import struct
import sys
import time
from contextlib import suppress
from enum import IntEnum
from typing import Any

from google.protobuf.message import DecodeError

from agents.games.fightingice import timeouts
from agents.games.fightingice.v7.schema import Event
from common.errors import GameLostError

_LENGTH = struct.Struct("<I")
_MAX_MESSAGE_BYTES = 1_000_000  # a frame has about 27,000
_GOODBYE, _EVENT = b"\0", b"\1"
_RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)


class Opcode(IntEnum):
    PLAY = 1
    RUN_MATCH = 2


class Connection:
    def __init__(
        self, address: tuple[str, int], opcode: Opcode, request: Any, check: timeouts.Check, complaint: str
    ) -> None:
        """`complaint` is what to say when the game stays silent."""
        self._name = f"{address[0]}:{address[1]}"
        self._check, self._complaint = check, complaint
        self._received = bytearray()
        try:
            self._socket = socket.create_connection(address, timeouts.FRAME_SECONDS)
        except OSError as error:
            check()
            raise GameLostError(
                f"No FightingICE 7 answers at {self._name} ({error.strerror or error}). "
                "Start it with --pyftg-mode, and check the port."
            ) from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # The game gets over a reset, but an orderly close kills its thread for that player.
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
        self._socket.settimeout(timeouts.POLL_SECONDS)
        self.send(request, bytes([opcode]))

    def send(self, message: Any, opcode: bytes = b"") -> None:
        data = message.SerializeToString()
        with suppress(OSError):  # the next read tells why, and a result may still be on its way
            self._socket.sendall(opcode + _LENGTH.pack(len(data)) + data)

    def receive(self, kind: Any, seconds: float) -> Any:
        (length,) = _LENGTH.unpack(self._read(_LENGTH.size, seconds))
        if length > _MAX_MESSAGE_BYTES:
            raise self._gibberish()
        try:
            return kind.FromString(self._read(length, timeouts.FRAME_SECONDS))
        except DecodeError:
            raise self._gibberish() from None

    def receive_event(self, seconds: float) -> Any:
        """None is the game's goodbye."""
        mark = self._read(1, seconds)
        if mark not in (_GOODBYE, _EVENT):
            raise self._gibberish()
        return self.receive(Event, timeouts.FRAME_SECONDS) if mark == _EVENT else None

    def close(self) -> None:
        self._socket.close()

    def _read(self, count: int, seconds: float) -> bytes:
        tries = timeouts.tries(seconds, self._check, self._complaint)
        while len(self._received) < count:
            next(tries)
            try:
                data = self._socket.recv(1 << 16)
            except TimeoutError:
                continue
            except OSError:
                raise self._lost("reset") from None
            if not data:
                raise self._lost("closed")
            self._received += data
        data = bytes(self._received[:count])
        del self._received[:count]
        return data

    def _lost(self, how: str) -> GameLostError:
        time.sleep(timeouts.POLL_SECONDS)  # a game of our own may be about to say more
        self._check()
        return GameLostError(f"FightingICE at {self._name} {how} the connection. Start it again.")

    def _gibberish(self) -> GameLostError:
        return GameLostError(
            f"What answers at {self._name} is not FightingICE 7. Check the port, or add --rules 4.5."
        )
