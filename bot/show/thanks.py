"""Whom the show greets or thanks, and for how long. None of it touches the fight. Pure."""

from collections import deque
from dataclasses import dataclass

from bot.crowd.events import Retraction, Viewer, Voter
from bot.crowd.messages import ChatMessage, Support
from bot.crowd.parser import viewer_of
from bot.crowd.recent_ids import RecentIds
from common.model import SupportKind

_THANKS_SECONDS = 4
_RAID_SECONDS = 20  # raiders trickle in, and some are shown an advertisement first
_SAME_GIFT_SECONDS = 10  # between two notices
_NAMED_GIFT_SECONDS = 600  # the same, if they have its id
_MOST_RAIDS = 3  # a minute of welcomes
_MOST_WAITING = 15  # a minute of thanks; in a longer rush the smallest are let go
_WORTH = {"bits": 1, "subscription": 500, "gift": 500}
_REMEMBERED_IDS = 5000


@dataclass(eq=False)
class Thanked:
    kind: SupportKind
    giver: Viewer  # with no name if they are anonymous, or were banned
    number: int  # counts up, so that a page can tell one from the next
    heard: float  # when its latest notice came; for a raid, when its welcome begins
    total: int = 0  # as announced
    parts: int = 0  # as reported one by one

    @property
    def amount(self) -> int:
        return max(self.total, self.parts)


class Thanks:
    def __init__(self) -> None:
        self._seen = RecentIds(_REMEMBERED_IDS)
        self._count = 0
        self._raids: list[Thanked] = []  # in their turns
        self._waiting: deque[Thanked] = deque()
        self._shown: Thanked | None = None
        self._shown_until = 0.0
        self._gifts: dict[tuple[Voter, str], Thanked] = {}  # that may still be arriving

    def hear(self, time: float, source: str, message: ChatMessage, support: Support) -> None:
        if message.shared or (message.message_id and not self._seen.add(message.message_id)):
            return
        giver = (source, message.viewer if message.name else ""), support.gift_id
        self._gifts = {
            key: each
            for key, each in self._gifts.items()
            if time - each.heard < (_NAMED_GIFT_SECONDS if key[1] else _SAME_GIFT_SECONDS)
        }
        earlier = self._gifts.get(giver) if support.kind == "gift" else None
        if earlier and (support.gift_id or self._belongs_to(earlier, support, time)):
            thanked = earlier
        else:
            self._count += 1
            thanked = Thanked(support.kind, viewer_of(message, source), self._count, time)
            thanked.parts = (
                min(earlier.parts - earlier.total, 0) if earlier else 0
            )  # those still to come are not its own
            if support.kind == "gift":
                self._gifts[giver] = thanked
        thanked.heard = time
        if support.is_total:
            thanked.total = support.amount
        else:
            thanked.parts += support.amount
        if thanked is not earlier:
            self._add(thanked)

    def remove(self, retraction: Retraction) -> None:
        for each in (*self._raids, self._shown, *self._waiting):
            if each and retraction.viewer and each.giver.voter == (retraction.source, retraction.viewer):
                each.giver = each.giver._replace(name="")

    def raid(self, now: float) -> Thanked | None:
        return next((each for each in self._raids if now - each.heard < _RAID_SECONDS), None)

    def shown(self, now: float) -> Thanked | None:
        if now >= self._shown_until:
            self._shown = self._waiting.popleft() if self._waiting else None
            self._shown_until = now + _THANKS_SECONDS if self._shown else now
        return self._shown

    def _belongs_to(self, gift: Thanked, support: Support, now: float) -> bool:
        """The notices of one gift come in any order, but only one of them gives its total."""
        is_over = gift not in self._waiting and (gift is not self._shown or now >= self._shown_until)
        if support.is_total:
            return not (gift.total or is_over)
        return gift.parts < gift.total or not is_over

    def _add(self, thanked: Thanked) -> None:
        if thanked.kind == "raid":
            self._add_raid(thanked)
        else:
            if len(self._waiting) == _MOST_WAITING:
                self._waiting.remove(min(self._waiting, key=lambda each: each.amount * _WORTH[each.kind]))
            self._waiting.append(thanked)

    def _add_raid(self, raid: Thanked) -> None:
        """A bigger one takes over the welcome that is on screen. The others wait, the biggest first."""
        raids = [each for each in self._raids if raid.heard - each.heard < _RAID_SECONDS]
        if raids and raid.amount > raids[0].amount:
            del raids[0]
        self._raids = sorted([*raids, raid], key=lambda each: -each.amount)[:_MOST_RAIDS]
        for turn, each in enumerate(self._raids):
            each.heard = self._raids[0].heard + turn * _RAID_SECONDS
