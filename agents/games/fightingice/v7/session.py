"""One match in FightingICE 7: asking for it, and hearing and answering for each of our players."""

import time
from contextlib import suppress
from typing import Any

from agents.engine.constants import Key
from agents.games.fightingice import timeouts
from agents.games.fightingice.launch import LaunchOptions
from agents.games.fightingice.round_driver import Keys
from agents.games.fightingice.v7.schema import Buttons, Greeting, MatchReply, MatchRequest, Stage
from agents.games.fightingice.v7.wire import Connection, Opcode
from common.errors import GameLostError, SettingsError
from common.model import P1

_BUTTONS = [Buttons(**{key.name: bool(keys & key) for key in Key}) for keys in range(sum(Key) + 1)]
_RETRY_SECONDS = 0.1


class Session:
    def __init__(self, launch: LaunchOptions, address: tuple[str, int], check: timeouts.Check) -> None:
        self._launch, self._address, self._check = launch, address, check
        self._request: Connection | None = None
        self._players: dict[int, Connection] = {}
        self._awaiting_goodbye: list[Connection] = []
        self.is_running = False

    def start(self) -> None:
        self._sit_out_result_screen()
        self.close()
        self._request_match()
        for side in self._launch.our_sides:
            greeting = Greeting(is_p1=side == P1, name=self._launch.players[side])
            self._players[side] = self._connect(Opcode.PLAY, greeting)
        self._awaiting_goodbye = list(self._players.values())
        self.is_running = True

    def receive(self, seconds: float) -> Any:
        """The next frame, which must be answered, or a round's result. None if the match ends without one."""
        events = {side: self._next_event(side, seconds) for side in self._players}
        if all(map(is_frame, events.values())):
            return max(events.values(), key=lambda event: event.newest.frame)  # in real time they can differ
        for side in events:
            while is_frame(events[side]):
                self._players[side].send(_BUTTONS[0])
                events[side] = self._next_event(side, seconds)
        result = next((event for event in events.values() if event is not None), None)
        self.is_running = result is not None and result.stage == Stage.ROUND_END
        return result

    def send(self, keys: Keys) -> None:
        for side, player in self._players.items():
            player.send(_BUTTONS[keys[side]])

    def close(self) -> None:
        for connection in filter(None, (self._request, *self._players.values())):
            connection.close()
        self._request, self._players, self._awaiting_goodbye = None, {}, []

    def _next_event(self, side: int, seconds: float) -> Any:
        player = self._players[side]
        while (event := player.receive_event(seconds)) is not None:
            if event.stage in (Stage.PROCESSING, Stage.ROUND_END, Stage.GAME_END):
                return event
        self._awaiting_goodbye.remove(player)
        return None

    def _sit_out_result_screen(self) -> None:
        """The game takes no request until then."""
        for player in self._awaiting_goodbye:
            with suppress(GameLostError):  # if it is really gone, the request will say so
                player.receive_event(timeouts.loading_seconds(self._launch.has_window))

    def _request_match(self) -> None:
        (p1, p2), (p1_character, p2_character) = self._launch.players, self._launch.setup.characters
        # Always one match: the game never resets its count of those played.
        request = MatchRequest(p1_character=p1_character, p2_character=p2_character, p1=p1, p2=p2, matches=1)
        busy = (
            "FightingICE refuses a new match, as it does during another. Let that end, or restart the game."
        )
        for _ in timeouts.tries(timeouts.FRAME_SECONDS, self._check, busy):
            self._request = self._connect(Opcode.RUN_MATCH, request)
            reply = self._request.receive(MatchReply, timeouts.FRAME_SECONDS)
            if not reply.is_refused:
                return
            self._request.close()
            if "auto mode" in reply.reason:
                raise SettingsError(
                    "That FightingICE takes no requests for a match. Start it with --pyftg-mode."
                )
            time.sleep(_RETRY_SECONDS)

    def _connect(self, opcode: Opcode, request: Any) -> Connection:
        complaint = timeouts.stall_complaint(self._launch.java_ai)
        return Connection(self._address, opcode, request, self._check, complaint)


def is_frame(event: Any) -> bool:
    return event is not None and event.stage == Stage.PROCESSING
