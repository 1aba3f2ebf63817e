"""What the control page may ask of the show."""

from typing import Protocol

from overlays.snapshot import Side


class Controls(Protocol):
    """A method refuses with a ValueError, whose text the page shows."""

    def pause(self) -> None: ...

    def pin(self, side: Side, percent: int) -> None: ...

    def resume(self) -> None: ...

    def reset(self) -> None: ...

    def tune(self, *, window: float, quorum: int, gain: float) -> None: ...

    def choose_opponent(self, player: str) -> None:
        """Takes effect with the next round."""

    def choose_crowd(self, crowd: str) -> None:
        """Rehearsals only."""

    def say(self, text: str) -> None:
        """Rehearsals only: type in chat as the streamer."""

    def hold_keys(self, keys: str) -> None:
        """The person's keys from now on, as letters of ABCUDLR. Even the shortest hold lasts a frame."""
