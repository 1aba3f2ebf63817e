"""The state of one show. Chat and the fight's news go in; F, snapshots and journal entries come out."""

import logging
import math
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from agents.plan import HUMAN, FightPlan, target_lead
from bot.chat.events import ChatEvent
from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, Retune
from bot.crowd.teller import RulesRequest, Teller
from bot.crowd.tuning import Tuning
from bot.journal.entries import Outage, RoundStart, Second
from bot.journal.writer import Journal
from bot.show import announcements
from bot.show.billing import Billing
from bot.show.programme import FramePlayed, News, RoundBegan, RoundEnded
from bot.show.scoreboard import Scoreboard
from overlays.health import Health
from overlays.snapshot import Cast, Moment, Snapshot, Voting

_log = logging.getLogger(__name__)

_HISTORY_SECONDS = 300
_NAMED_VOTERS = 12


class Show:
    """It has no clock: `advance` moves its time, and whatever follows happens at that time."""

    def __init__(
        self, billing: Billing, plan: FightPlan, teller: Teller, tuning: Tuning, journal: Journal
    ) -> None:
        self.time = 0.0
        self.crowd = Crowd(tuning)
        self.board = Scoreboard(plan, journal.score)
        self.health = {"chat": Health("starting"), "game": Health("starting")}
        self.say: Callable[[str], None] = lambda _: None  # in chat, where the source can
        self.cast = Cast(
            agent_name=billing.agent_name,
            opponent_name=billing.name_of(plan.opponent.player),
            agent_side=2 if plan.agent_side else 1,
            opponent=plan.opponent.player,
            opponents=(plan.opponent.player,),
            keyboard=False,
        )
        self._billing, self._teller, self._journal = billing, teller, journal
        self._is_built_in = plan.is_built_in
        self._usual_backs = billing.cheer_helps(plan.opponent.player)
        self._history: deque[Moment] = deque(maxlen=_HISTORY_SECONDS)
        self._next_second = 0
        self._last_message: float | None = None

    def advance(self, time: float) -> None:
        # A second is noted once it has passed, so that it includes the votes cast right on it.
        self._next_second = max(self._next_second, math.ceil(time) - _HISTORY_SECONDS)  # after a long sleep
        while self._next_second < time:
            self._note_second(self._next_second)
            self._next_second += 1
        self.time = max(self.time, time)

    def f(self) -> float:
        return self.crowd.reading(self.time).f

    def hear(self, event: ChatEvent) -> None:
        self._last_message = self.time
        match self._teller.read(self.time, event):
            case None:
                pass
            case RulesRequest():
                self.say(announcements.rules(self._voting(), self.cast))
            case meaning:
                self.count(meaning)

    def count(self, event: CrowdEvent) -> None:
        if self.crowd.apply(event):
            self.board.tally.apply(event)
            self._journal.write(event)

    def follow(self, news: News) -> None:
        match news:
            case FramePlayed():
                self.board.latest = news
            case RoundBegan():
                self._begin_round(news)
            case RoundEnded():
                self._end_round(news)
            case Health():
                self._note_game(news)

    def note_health(self, part: str, health: Health) -> None:
        if self.health.get(part) != health:
            self.health[part] = health
            self._journal.write(Outage(self.time, part, health.state, health.detail))

    def snapshot(self, *, rehearsal_crowd: str | None = None, dropped_messages: int = 0) -> Snapshot:
        reading = self.crowd.reading(self.time)
        return Snapshot(
            time=self.time,
            f=reading.f,
            pf=reading.pf,
            nf=reading.nf,
            cheers=reading.cheers,
            jeers=reading.jeers,
            lead=self.board.lead,
            target_lead=target_lead(reading.f),
            voting=self._voting(),
            override=self.crowd.override,
            voters=self.crowd.recent(self.time, _NAMED_VOTERS),
            source=self._billing.source,
            rehearsal_crowd=rehearsal_crowd,
            cast=self.cast,
            round=self.board.round,
            verdict=self.board.verdict,
            score=self.board.score,
            history=tuple(self._history),
            health=dict(self.health),
            last_message_age=None if self._last_message is None else self.time - self._last_message,
            votes=self.crowd.votes,
            dropped_messages=dropped_messages,
            frames=self.board.latest.frames,
            late_frames=self.board.latest.late_frames,
            real_game=not self._is_built_in,
        )

    def _voting(self) -> Voting:
        words, tuning = self._teller.words, self.crowd.tuning
        return Voting(
            words.cheer[0],
            words.jeer[0],
            tuning.backs,
            tuning.rate,
            tuning.window,
            tuning.quorum,
            tuning.gain,
        )

    def _note_second(self, second: int) -> None:
        f, now, latest = self.crowd.reading(second).f, self.board.round, self.board.latest
        is_fighting = now.phase == "fight"
        self._history.append(
            Moment(second, now.number, now.frame, round(f, 4), self.board.lead, round(target_lead(f), 1))
        )
        utc = datetime.now(UTC)
        self._journal.write(
            Second(second, utc, f, latest.agent_hp, latest.opponent_hp, target_lead(f), is_fighting)
        )

    def _begin_round(self, news: RoundBegan) -> None:
        self.board.begin_round(news.number)
        self._journal.write(RoundStart(self.time, news.number, news.opponent))
        self.cast = replace(
            self.cast,
            opponent_name=self._billing.name_of(news.opponent),
            opponents=news.opponents,
            keyboard=self._is_built_in and news.opponent == HUMAN,
        )
        if (backs := self._billing.cheer_helps(news.opponent)) != self._usual_backs:
            self._usual_backs = backs
            self.count(Retune(self.time, replace(self.crowd.tuning, backs=backs)))

    def _end_round(self, news: RoundEnded) -> None:
        result = self.board.end_round(self.time, news, self.crowd.tuning.backs)
        self._journal.write(result)
        text = announcements.verdict(result, self.cast)
        _log.info("%s", text)
        self.say(text)

    def _note_game(self, health: Health) -> None:
        if health.state == "lost":
            self.board.abandon_round()
            if health != self.health["game"]:
                _log.warning("The game is lost, and will be tried again. %s", health.detail)
        elif self.health["game"].state == "lost":
            _log.info("The game is back.")
        self.note_health("game", health)
