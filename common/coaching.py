"""What the rule of calls decided, for the fighters to act out."""

from typing import NamedTuple

from common.model import Move, Pair


class Coaching(NamedTuple):
    """One exchange. It holds until the next, which may come late or never."""

    moves: Pair[Move | None]  # None is no call: that fighter is passive and gets hit. Two such spar
    hp: Pair[int]  # what each is to be left with. 0 is to be knocked out, as soon as possible
    frames: int  # how long the exchange lasts
    ultimate: int | None = None  # the side that delivers its part with its ultimate
