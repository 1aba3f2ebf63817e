"""The one way by which a viewer's name reaches a page, a report or the terminal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Literal

from bot.crowd.events import Viewer, Voter
from bot.records.journal.erasing import is_erased
from bot.records.names.rude import is_rude
from bot.records.names.rules import NameRules, name_digest
from common.leaderboard import Standing
from common.platforms import shown_name

_COLOURS = (
    "Amber Azure Blue Bronze Copper Coral Crimson Emerald Golden Green Indigo Ivory "
    "Jade Lilac Lime Maroon Mint Navy Olive Orange Ruby Scarlet Silver Teal"
)
_ANIMALS = (
    "Badger Bear Bison Crane Deer Dolphin Eagle Falcon Finch Fox Gecko Hare Hawk Heron Ibis Koala "
    "Lark Lion Llama Lynx Moose Moth Newt Otter Owl Panda Puffin Raven Robin Seal Swan Tiger Wolf Wren"
)
_STAND_INS = [f"{colour} {animal}" for colour in _COLOURS.split() for animal in _ANIMALS.split()]

Status = Literal["shown", "rude", "waiting", "hidden", "gone"]  # the last is banned, forgotten or nameless
Points = tuple[Viewer, int, int]  # and rounds

_is_rude = lru_cache(maxsize=8192)(is_rude)  # a page is sent the same few names many times a second


@dataclass(frozen=True)
class Gate:
    """With no rules, as when they cannot be read, it lets no name through."""

    rules: NameRules | None = None
    also_banned: frozenset[Voter] = frozenset()  # by a journal, which may come from another folder

    def name_of(self, viewer: Viewer) -> str:
        """Their name, their stand-in, or nothing."""
        status = self.status_of(viewer)
        if not self.rules or status in ("hidden", "gone"):
            return ""
        return viewer.name if status == "shown" and not self.rules.are_off else stand_in(viewer)

    def shown(self, viewer: Viewer | None) -> str:
        """The same, with the mark of their platform."""
        return shown_name(self.name_of(viewer), viewer.source) if viewer else ""

    def listed(self, rows: Iterable[Points], count: int | None) -> list[Standing]:
        standings = (Standing(self.name_of(who), points, rounds, who.source) for who, points, rounds in rows)
        return list(islice((each for each in standings if each.name), count))

    def status_of(self, viewer: Viewer) -> Status:
        if (
            not (rules := self.rules)
            or not viewer.name
            or is_erased(viewer)
            or viewer.voter in self.also_banned
        ):
            return "gone"
        if marks := rules.marks_of(viewer):
            return "hidden" if marks == {"hidden"} else "gone"
        if (digest := name_digest(viewer)) in rules.allowed:
            return "shown"
        if _is_rude(viewer.name, rules.words):
            return "rude"
        return "shown" if rules.regulars is None or digest in rules.regulars else "waiting"


def stand_in(viewer: Viewer) -> str:
    """The same on every night. It has a space, so no viewer on Twitch can pass for it."""
    return _STAND_INS[viewer.lot % len(_STAND_INS)]
