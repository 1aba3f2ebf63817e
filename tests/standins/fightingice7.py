"""Stand-ins for FightingICE 7's socket: one played by the engine, and one that replays a capture."""

import base64
import gzip
import json
import socket
import struct
import threading
from contextlib import suppress

from agents.engine.constants import UNSEEN_FRAMES, Key
from agents.engine.frame import new_timeline, play_frame
from agents.games.fightingice.v7.schema import Buttons, Event, Greeting, MatchReply, MatchRequest, Stage
from tests.standins.fightingice import plain, report_of

FAULTY_FRAME = 30


class _Server:
    def __init__(self):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = self._listener.getsockname()
        self._clients = []
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.ending = None  # the error that ended the service

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *error):
        for each in (self._listener, *self._clients):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def wait(self):
        self._thread.join()

    def _run(self):
        try:
            self._serve()
        except (OSError, EOFError) as error:
            self.ending = error

    def _accept(self):
        client, _ = self._listener.accept()
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._clients.append(client)
        return client


class StandInGame(_Server):
    """In lock-step, but it plays the frames in `dropped` unasked, as real time does for a slow player.

    A Java AI or a person presses `outsider_keys`. A `fault` strikes at FAULTY_FRAME.
    """

    def __init__(self, matchup, *, rounds=1, fault=None, dropped=(), refusals=(), outsider_keys=None):
        super().__init__()
        self._matchup, self._rounds, self._fault = matchup, rounds, fault
        self._dropped, self._refusals, self._outsider_keys = dropped, list(refusals), outsider_keys
        self.requests = []
        self.fights = []  # a copy of each frame of the latest round

    def _serve(self):
        while True:
            client = self._accept()
            assert _read(client, 1) == b"\2"
            request = MatchRequest.FromString(_read_message(client))
            if self._refusals:
                _send(client, MatchReply(is_refused=True, reason=self._refusals.pop(0)))
                continue
            self.requests.append(request)
            _send(client, MatchReply())
            names = (request.p1, request.p2)
            self._play_match(dict(self._greet() for name in names if name.startswith("crowdfight")))
            with suppress(OSError):  # the client need not wait for it
                client.sendall(b"\0")

    def _greet(self):
        player = self._accept()
        assert _read(player, 1) == b"\1"
        return 0 if Greeting.FromString(_read_message(player)).is_p1 else 1, player

    def _play_match(self, players):
        _tell(players, Event(stage=Stage.INITIALIZE))
        keys = [0, 0]
        for number in range(1, self._rounds + 1):
            result = self._play_round(players, keys, number)
            if self._fault != "no-result":
                _tell(
                    players,
                    Event(stage=Stage.GAME_END if number == self._rounds else Stage.ROUND_END, result=result),
                )
        for player in players.values():
            player.sendall(b"\0")

    def _play_round(self, players, keys, number):
        timeline, reports, is_over = new_timeline(self._matchup), [], False
        self.fights = []
        while not is_over:
            frame = len(reports)
            if frame == FAULTY_FRAME:
                self._misbehave(players)
            for side in {0, 1} - set(players):
                keys[side] = self._outsider_keys[frame] if self._outsider_keys else 0
            hp, _, is_over = play_frame(timeline, frame, *keys)
            self.fights.append(timeline.fights[frame % len(timeline.fights)].copy())
            reports.append(plain(report_of(self.fights[-1], self._matchup, number)))
            if (number, frame) not in self._dropped:
                delayed = reports[frame - UNSEEN_FRAMES] if frame >= UNSEEN_FRAMES else {"is_empty": True}
                _tell(players, Event(stage=Stage.PROCESSING, delayed=delayed, newest=reports[frame]))
                for side, player in players.items():
                    buttons = Buttons.FromString(_read_message(player))
                    keys[side] = sum(key for key in Key if getattr(buttons, key.name))
        return {
            "hp": [max(each, 0) for each in hp] if any(self._matchup.start_hps) else hp,
            "frames": len(reports),
        }

    def _misbehave(self, players):
        if self._fault in (None, "no-result"):
            return
        last_words = {"goodbye": b"\0", "gibberish": b"HTTP/1.1 400", "half-a-frame": b"\1\x10\0\0\0abc"}
        for player in players.values():
            player.sendall(last_words.get(self._fault, b""))
            if self._fault == "reset":
                player.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            if self._fault in ("reset", "close"):
                player.close()
        raise EOFError


class ReplayedGame(_Server):
    """Sends what the real game once sent, and keeps what it hears in place of what that game heard."""

    def __init__(self, *captures):
        super().__init__()
        self._captures = captures
        self.heard = []

    def _serve(self):
        for capture in self._captures:
            client = self._accept()
            for direction, kind, data in capture:
                if direction == "from_game":
                    client.sendall(data)
                else:
                    self.heard.append(_read(client, 1) if kind == "opcode" else _read_message(client))


def read_capture(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [
            (unit["direction"], unit["kind"], base64.b64decode(unit["base64"]))
            for unit in map(json.loads, lines)
        ]


def _tell(players, event):
    for player in players.values():
        _send(player, event, b"\1")


def _send(client, message, mark=b""):
    data = message.SerializeToString()
    client.sendall(mark + struct.pack("<I", len(data)) + data)


def _read_message(client):
    return _read(client, int.from_bytes(_read(client, 4), "little"))


def _read(client, count):
    data = b""
    while len(data) < count:
        if not (more := client.recv(count - len(data))):
            raise EOFError
        data += more
    return data
