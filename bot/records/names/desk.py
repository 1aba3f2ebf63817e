"""Carries out what is decided about names while the program runs: bans, `!forgetme`, hiding and allowing."""

import logging
import math
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from itertools import islice
from typing import TypeVar

from bot.crowd.events import ByViewer, Retraction, Viewer, Voter
from bot.crowd.requests import ForgetRequest, HideName, RankRequest
from bot.crowd.words import name_key
from bot.records.journal.files import all_journals
from bot.records.names.gate import Gate
from bot.records.names.rules import Erasure, Mark, NameRules, name_digest
from bot.records.names.rules_file import Change, change_rules, load_rules
from bot.records.standings.store import Store
from bot.records.standings.store_file import FAILURES, standings_file, with_store
from bot.show.events import ShowEvent, Supported
from common.errors import UserError
from common.leaderboard import Callout
from common.model import Health, RefusalReason

_log = logging.getLogger(__name__)

_Found = TypeVar("_Found")

_REMEMBERED = 20_000  # viewers; the store knows any who came before
_LISTED = 2000
_MOST_BANNED = 5000  # beyond that, only those who have points here are added


class Desk:
    """A change reaches `gate` at once, and the disk with the next `work`. Only `listen` never waits."""

    def __init__(self) -> None:
        self.gate = Gate()
        self.health = Health("ok")
        self.withdrawals = 0  # rises whenever a name on screen may have to go
        self.answers: deque[Callout] = deque(maxlen=2)  # for the overlay
        self.refusals: deque[RefusalReason] = deque(maxlen=2)  # for the show to answer
        self._seen: OrderedDict[Voter, Viewer] = OrderedDict()  # the latest last
        self._forgotten: dict[Voter, float] = {}  # in this run, and when
        self._gone: set[Voter] = set()  # forgotten, and not seen since
        self._unsaved: list[Change] = []
        self._unnoted: list[tuple[Viewer, float, float]] = []  # who asked to be forgotten, when, and before
        self._errands: deque[Callable[[], None]] = deque()  # they look into the store
        self._can_save = True
        self._lock = threading.RLock()

    def listen(self, event: ShowEvent, *, is_live: bool) -> None:
        """A ban in a replayed log is history."""
        match event:
            case ByViewer():
                self._meet(event.who, ("banned", "forgotten") if is_live else ())
            case RankRequest():
                self._meet(event.viewer, ("banned",) if is_live else ())
            case Supported():
                self._meet(event.viewer, ())
            case Retraction(message_id="", forgets=False) if event.viewer and is_live:
                self._ban((event.source, event.viewer))
            case ForgetRequest():
                self._forget(event.viewer)
            case HideName():
                self._errands.append(partial(self._obey, event))

    def work(self) -> None:
        """Saves the changes, and takes up those of other copies. While the files fail, no name is shown."""
        self._save()
        self._load()
        while self._errands:
            self._errands.popleft()()
        self._save()

    def change(self, change: Change, *, withdraws: bool = True) -> None:
        with self._lock:
            self._unsaved.append(change)
            self.gate = Gate(self.gate.rules and change(self.gate.rules))
            self.withdrawals += withdraws

    def known(self) -> list[Viewer]:
        """The latest first."""
        stored = self._in_store(lambda store: list(islice(store.viewers(), _LISTED))) or []
        return [*self._recent()[:_LISTED], *(each for each in stored if each.voter not in self._seen)]

    def hide(self, name: str, *, hidden: bool) -> list[Viewer]:
        """Or allows them. Returns whom it found: by login, or failing that by name or by stand-in."""
        keys = dict.fromkeys([name_key(name), name_key(name).rstrip("!?.,")])
        if not (found := next(filter(None, map(self._find, filter(None, keys))), None)):
            raise UserError("Nobody by that name or login has voted here. Check the spelling.")
        self.decide(found, hidden=hidden)
        return found

    def decide(self, viewers: list[Viewer], *, hidden: bool) -> None:
        if hidden:
            self.change(lambda rules: rules.marking(viewers, "hidden"))
        else:
            self.change(lambda rules: reduce(NameRules.allowing, viewers, rules))

    def require_approval(self, is_required: bool) -> None:
        """Of those who have yet to finish a round here."""
        if not is_required:
            self.change(lambda rules: replace(rules, regulars=None))
        elif not (self.gate.rules and self.gate.rules.regulars is not None):
            regulars = frozenset(self._in_store(lambda store: list(map(name_digest, store.viewers()))) or ())
            self.change(lambda rules: replace(rules, regulars=regulars))

    def _meet(self, viewer: Viewer, lifted: tuple[Mark, ...]) -> None:
        """Whoever can type is no longer banned, so a time-out costs no points."""
        with self._lock:
            is_new = self._seen.pop(viewer.voter, None) != viewer
            self._seen[viewer.voter] = viewer
            self._gone.discard(viewer.voter)
            if len(self._seen) > _REMEMBERED:
                self._seen.popitem(last=False)
            rules = self.gate.rules
            if lifted and (rules.marks_of(viewer).intersection(lifted) if rules else is_new):
                self.change(lambda rules: rules.unmarking(viewer, *lifted), withdraws=False)

    def _ban(self, voter: Voter) -> None:
        def ban_if_known() -> None:
            """A big channel bans thousands who never voted, and they must not swell the rules for ever."""
            has_room = not self.gate.rules or len(self.gate.rules.marks.get("banned", ())) < _MOST_BANNED
            viewer = self._in_store(lambda store: store.viewer(voter)) or (has_room and Viewer(*voter))
            with self._lock:
                if viewer and voter not in self._seen:  # or they are back already
                    self.change(lambda rules: rules.marking([viewer], "banned"))

        with self._lock:
            if seen := self._seen.pop(voter, None):
                self.change(lambda rules: rules.marking([seen], "banned"))
            else:
                self._errands.append(ban_if_known)

    def _forget(self, viewer: Viewer) -> None:
        """Asking again and again must not have every old journal read each time."""
        with self._lock:
            before = self._forgotten.get(viewer.voter, -math.inf)
            if viewer.voter not in self._gone:
                self._gone.add(viewer.voter)
                self._seen.pop(viewer.voter, None)
                self._forgotten[viewer.voter] = time.time()
                self._unnoted.append((viewer, time.time(), before))
                self.change(lambda rules: rules.marking([viewer], "forgotten"))

    def _obey(self, order: HideName) -> None:
        try:
            self.hide(order.name, hidden=order.hidden)
        except UserError:
            self.refusals.append("nobody")

    def _find(self, key: str) -> list[Viewer]:
        stored = self._in_store(lambda store: list(store.viewers_named(key))) or []
        viewers = {each.voter: each for each in (*stored, *self._recent())}.values()
        by_login = [each for each in viewers if key == each.login]
        by_name = [each for each in viewers if key == name_key(each.name)]
        if by_login or by_name:
            return by_login or by_name
        by_stand_in = [each for each in self.known() if key == name_key(self.gate.name_of(each))]
        if len(by_stand_in) > 1:
            raise UserError("Several viewers have that stand-in. Use their buttons under Withheld names.")
        return by_stand_in

    def _recent(self) -> list[Viewer]:
        with self._lock:
            return list(reversed(self._seen.values()))

    def _in_store(self, job: Callable[[Store], _Found]) -> _Found | None:
        """One that has just failed is not waited for again."""
        with suppress(*FAILURES):
            return with_store(job) if self.gate.rules and standings_file().exists() else None
        return None

    def _load(self) -> None:
        rules = None
        with suppress(*FAILURES):
            if standings_file().exists():  # one of the first format holds who is hidden
                with_store(lambda store: store.id)
            rules = load_rules()
        with self._lock:
            self.withdrawals += bool(self.gate.rules and not rules)
            self.gate = Gate(rules and reduce(lambda before, change: change(before), self._unsaved, rules))
        self.health = Health("ok") if rules and self._can_save else Health("lost", "A file cannot be used")

    def _save(self) -> None:
        with self._lock:
            changes, requests = list(self._unsaved), list(self._unnoted)
        if not changes:
            return
        try:
            erasures = [Erasure(viewer, asked, _journals_since(before)) for viewer, asked, before in requests]
            change_rules(*changes, lambda rules: replace(rules, erasures=(*rules.erasures, *erasures)))
        except (OSError, UserError) as error:
            if self._can_save:
                _log.warning("What was decided about names cannot be saved for now. %s", error)
            self._can_save = False
            return
        with self._lock:
            del self._unsaved[: len(changes)], self._unnoted[: len(requests)]
        self._can_save = True
        if requests and Callout("forgotten") not in self.answers.copy():
            self.answers.append(Callout("forgotten"))


def _journals_since(moment: float) -> tuple[str, ...]:
    return tuple(path.name for path in all_journals() if path.stat().st_mtime > moment - 60)
