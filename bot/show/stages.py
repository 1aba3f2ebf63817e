"""What is on screen between rounds, and for how long: result, champion, lobby, and the next fight. Pure."""

import math

from common.model import Hold, Stage

# All in seconds. None outlasts the show's own break, but for a show's last cards.
_LOBBY = 10
_COUNTDOWN = 5  # after a hold, during which the lobby has been read
_LAST_CARDS = (4, 8)  # the least and the most


class Stages:
    def __init__(self, break_seconds: float, *, opens_at_once: bool) -> None:
        self.current: Stage = "lobby"
        self.ends: float | None = None  # None during a fight or a hold
        self.holds: set[Hold] = {"loading"}
        self.wants_lobby = False  # before the next round, even with no hold
        self.break_seconds = break_seconds
        self._countdown = 0 if opens_at_once else min(break_seconds, _COUNTDOWN)
        self._card_seconds = break_seconds
        self._coming: list[Stage] = []

    def countdown(self, time: float) -> int | None:
        """The seconds to the next round, if one begins when this stage ends."""
        is_last_card = self.current == "result" and not (self._coming or self.wants_lobby or self.holds)
        return (
            math.ceil(self.ends - time) if self.ends and (self.current == "lobby" or is_last_card) else None
        )

    @property
    def is_ending(self) -> bool:
        return "over" in (self.current, *self._coming)

    def advance(self, time: float) -> None:
        while True:
            if self.current == "lobby" and self.holds:
                self.ends = None
            elif self.current == "lobby" and self.ends is None:
                self.ends = time + self._countdown
            if self.ends is None or round(time - self.ends, 6) < 0:
                return
            self._leave(time)

    def hold(self, reason: Hold, is_held: bool) -> None:
        (self.holds.add if is_held else self.holds.discard)(reason)

    def begin_fight(self) -> None:
        self.current, self.ends, self.wants_lobby = "fight", None, False
        self._countdown = min(self.break_seconds, _COUNTDOWN)

    def show_result(self, time: float, *, ends_match: bool, crowns: bool, ends_show: bool) -> None:
        least, most = _LAST_CARDS
        self._card_seconds = min(max(self.break_seconds, least), most) if ends_show else self.break_seconds
        self._coming = ["champion"] if crowns else []
        if ends_show:
            self._coming.append("over")
        self.wants_lobby |= ends_match
        self.current, self.ends = "result", time + self._card_seconds

    def end_show(self) -> None:
        """Once the cards that are due have been read."""
        if self.current in ("lobby", "fight"):
            self.current, self.ends = "over", None
        elif not self.is_ending:
            self._coming.append("over")

    def go_on(self) -> None:
        """The show is not to end after all."""
        self._coming = [stage for stage in self._coming if stage != "over"]

    def open_lobby(self, time: float) -> None:
        if not self.is_ending:
            self.current, self.ends = "lobby", time + min(self.break_seconds, _LOBBY)
            self._coming, self.wants_lobby = [], False

    def skip(self, time: float) -> None:
        if self.ends is not None:
            self.ends = time

    def _leave(self, time: float) -> None:
        if self._coming:
            self.current = self._coming.pop(0)
            self.ends = None if self.current == "over" else time + self._card_seconds
        elif self.current != "lobby" and (self.wants_lobby or self.holds):
            self.open_lobby(time)
        else:
            self.begin_fight()
