"""Who has joined, who waits, and who holds the belt. It follows from a journal's entries alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from bot.crowd.events import Viewer, Voter
from bot.formats import wardrobe
from bot.show.commands import NewSeason
from bot.show.events import Billed, Joined, Left, Recalled
from common.model import MOVES, Fighter, PlayedRound, Rival

_LONGEST_QUEUE = 10  # of newcomers. Any more would wait for over a quarter of an hour, so lots are drawn
_WHIMS = 0.1  # with more, following the hints would be little better than guessing


@dataclass
class Member:
    ticket: str
    viewer: Viewer | None = None  # None once forgotten
    pattern: int = 0
    body: str = ""  # empty unless they chose one
    colour: str = ""
    wins: int = 0
    is_here: bool = False  # a holder keeps the belt while away
    has_fought: bool = False  # tonight

    def fighter(self, *, has_belt: bool) -> Fighter:
        """It bluffs on the hint of one move, so no viewer's habit is better than another's."""
        body, colour = wardrobe.usual_choices(self.pattern)
        body, colour = wardrobe.choices_in([self.body, self.colour, body, colour])
        look = wardrobe.look_of(self.pattern, body, colour, wins=self.wins, has_belt=has_belt)
        rival = Rival(f"hinting_{MOVES[self.pattern % len(MOVES)]}", _WHIMS, ahead=0)
        its_id, character = f"viewer {self.ticket}", wardrobe.BODIES[body]
        return Fighter(its_id, look["name"], "natural", character, owner=self.ticket, rival=rival, look=look)


class Queue:
    def __init__(self) -> None:
        self.members: dict[str, Member] = {}  # by ticket
        self.by_voter: dict[Voter, Member] = {}
        self.billed: list[Billed] = []
        self.newcomers: dict[str, None] = {}  # who have not fought tonight, in their order
        self.returning: dict[str, None] = {}
        self.holder, self.defences = "", 0
        self.belt_fights = 0

    @property
    def is_crowded(self) -> bool:
        return len(self.newcomers) > _LONGEST_QUEUE

    def in_order(self) -> Iterator[str]:
        return chain((each.ticket for each in self.billed), self.newcomers, self.returning)

    def note(self, event: object) -> None:
        match event:
            case Joined():
                self._join(event)
            case Recalled():
                self._recall(event)
            case Billed() if event.ticket in self.members:
                self._unqueue(event.ticket)
                self.billed.append(event)
            case Left() if event.ticket in self.members:
                self._leave(self.members[event.ticket], for_good=event.for_good)
            case PlayedRound():
                self._score(event)
            case NewSeason():
                self.holder, self.defences = "", 0
                for member in self.members.values():
                    member.wins = 0

    def _join(self, joined: Joined) -> None:
        member = self.by_voter[joined.voter] = self.members.setdefault(joined.ticket, Member(joined.ticket))
        member.viewer, member.pattern = joined.who, joined.pattern
        member.body, member.colour = joined.body or member.body, joined.colour or member.colour
        if not member.is_here:
            member.is_here = True
            (self.returning if member.has_fought else self.newcomers)[member.ticket] = None

    def _recall(self, its: Recalled) -> None:
        member = self.members.setdefault(its.ticket, Member(its.ticket))
        member.body, member.colour = member.body or its.body, member.colour or its.colour
        member.wins = its.wins
        if its.defences is not None:
            self.holder, self.defences = its.ticket, its.defences

    def _unqueue(self, ticket: str) -> None:
        self.newcomers.pop(ticket, None)
        self.returning.pop(ticket, None)

    def _leave(self, member: Member, *, for_good: bool) -> None:
        self._unqueue(member.ticket)
        self.billed, member.is_here = [each for each in self.billed if each.ticket != member.ticket], False
        if for_good and member.viewer:
            self.by_voter.pop(member.viewer.voter, None)
            self.members[member.ticket] = replace(member, viewer=None)
        if for_good and self.holder == member.ticket:
            self.holder, self.defences = "", 0

    def _score(self, played: PlayedRound) -> None:
        """Both go to the back, the loser first. In a replay, one may have been billed again already."""
        self.belt_fights += played.is_for_belt
        for corner in sorted(played.corners, key=lambda each: each is played.winner):
            if not (member := self.members.get(corner.fighter.owner)):
                continue
            self._unqueue(member.ticket)
            bills = [each for each in self.billed if each.ticket == member.ticket]
            self.billed = [each for each in self.billed if not (bills and each is bills[0])]
            member.has_fought = True
            member.wins += bool(played.news) and corner is played.winner
            if member.is_here and len(bills) < 2:
                self.returning[member.ticket] = None
        self._pass_belt(played)

    def _pass_belt(self, played: PlayedRound) -> None:
        winner = self.members.get(played.winner.fighter.owner) if played.winner else None
        if played.news == "belt_defended" and self.holder:
            self.defences += 1
        elif played.news in ("belt_taken", "belt_lost"):
            self.holder, self.defences = winner.ticket if winner and winner.viewer else "", 0
