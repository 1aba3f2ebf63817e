"""What the streamer, the moderators and the viewers have decided about names. Pure.

A viewer is in the rules only as a digest. So a hidden viewer can be forgotten, and still stays hidden.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

from bot.crowd.events import Viewer
from bot.crowd.words import name_key, spellings_of
from common.platforms import TWITCH

Mark = Literal["hidden", "banned", "forgotten"]


@dataclass(frozen=True)
class Erasure:
    """A `!forgetme` that is yet to reach every file."""

    viewer: Viewer
    asked: float  # in Unix time
    journals: tuple[str, ...]  # those still to do


@dataclass(frozen=True)
class NameRules:
    # For each marked viewer, all the digests by which they may turn up.
    marks: dict[Mark, list[frozenset[str]]] = field(default_factory=dict)
    allowed: frozenset[str] = frozenset()  # digests of a viewer with one name, which skips the filter
    regulars: frozenset[str] | None = None  # the same, of those who need no approval. None if nobody does
    words: tuple[str, ...] = ()  # that the streamer has added to the filter
    are_off: bool = False
    erasures: tuple[Erasure, ...] = ()

    def marks_of(self, viewer: Viewer) -> set[Mark]:
        if not self._digests:
            return set()
        digests = _known_by(viewer)
        return {mark for mark, marked in self._digests.items() if not marked.isdisjoint(digests)}

    def marking(self, viewers: Iterable[Viewer], mark: Mark) -> Self:
        added = (frozenset(map(_digest, _aliases(each))) for each in viewers)
        return replace(self, marks=self.marks | {mark: list({*self.marks.get(mark, []), *added})})

    def unmarking(self, viewer: Viewer, *marks: Mark) -> Self:
        digests = _known_by(viewer)
        kept = {mark: [each for each in self.marks.get(mark, []) if not each & digests] for mark in marks}
        return replace(self, marks=self.marks | kept)

    def allowing(self, viewer: Viewer) -> Self:
        return replace(self.unmarking(viewer, "hidden"), allowed=self.allowed | {name_digest(viewer)})

    @cached_property
    def _digests(self) -> dict[Mark, frozenset[str]]:
        return {mark: frozenset[str]().union(*marked) for mark, marked in self.marks.items() if marked}


def whoever_is_named(name: str) -> Viewer:
    """For a mark that goes by the name alone, as the standings' first format hid people."""
    return Viewer("anywhere", name_key(name))


def name_digest(viewer: Viewer) -> str:
    return _digest(f"{viewer.source}:{viewer.id}:{viewer.name}")


def _known_by(viewer: Viewer) -> set[str]:
    """On a platform, namesakes are told apart. A saved log names no source, and may have only names."""
    name = name_key(viewer.name)
    keys = [f"{viewer.source}:{viewer.id}", f"anywhere:{name}"]
    if viewer.source in (TWITCH, ""):
        keys += [f"{viewer.source}:{each}" for each in spellings_of(viewer)[:1]]
    return set(map(_digest, keys))


def _aliases(viewer: Viewer) -> Iterator[str]:
    yield f"{viewer.source or TWITCH}:{viewer.id}"
    yield from (f":{each}" for each in (viewer.id, *spellings_of(viewer)))


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
