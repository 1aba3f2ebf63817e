"""The state of one show, and all that can happen to it."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from agents.plan import FightPlan, follows_f
from bot.chat.simulated import ROOMS, USUAL_ROOM, fake_support
from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, Retraction, Retune
from bot.crowd.messages import ChatEvent, ChatMessage
from bot.crowd.parser import ChatParser, viewer_of
from bot.crowd.requests import Backing, ForgetRequest, HoldFight, NewScore, Order, Request, Skip, StartFight
from bot.fight.messages import BreakOff, FightEvent, FramePlayed, GameReady, Roster, RoundPlan
from bot.show.commands import (
    CHOICES,
    Choice,
    ChooseCharacter,
    ChooseCrowd,
    ChooseFormat,
    Command,
    FakeSupport,
    HoldKeys,
    LineupChoice,
    Say,
    SetSound,
    Tune,
    check_choice,
)
from bot.show.config import ShowConfig
from bot.show.events import ChannelFound, HealthChanged, Listener, RoundStarted, ShowEvent, Supported
from bot.show.history import History
from bot.show.lineup import Lineup
from bot.show.retries import Retries
from bot.show.schedule import Schedule
from bot.show.scoreboard import Scoreboard
from bot.show.stages import Stages
from bot.show.thanks import Thanks
from bot.show.voting import Voting
from common.bracket import Cast
from common.errors import GameLostError, UserError
from common.model import (
    ROLES,
    GhostStatus,
    Health,
    Hold,
    PlayedRound,
    Role,
    RoundResult,
    UltimateOutcome,
    window_fields,
)

_log = logging.getLogger(__name__)

_STREAMER = ChatMessage(viewer="streamer", name="You", text="", moderator=True)


class Show:
    """It has no clock: `advance` moves its time, and whatever follows happens at that time."""

    def __init__(
        self, config: ShowConfig, earlier: Sequence[PlayedRound] = (), first_number: int = 1
    ) -> None:
        """`earlier` rounds, from before a restart, count in the match but not toward --rounds."""
        self.config = config
        self.listeners: list[Listener] = []
        self.time = 0.0
        self.crowd = Crowd(config.tuning)
        self.lineup = Lineup(
            config.schedule, earlier, first_to=config.first_to, is_tournament=config.is_tournament
        )
        self.stages = Stages(config.break_seconds, opens_at_once=config.kind == "replay")
        self.health = {"chat": Health("starting"), "game": Health("starting")}
        self.last_message: float | None = None  # its time
        self.rounds_played = 0  # in this run
        self.simulated_room = USUAL_ROOM if config.kind == "rehearsal" else None
        self.ghost = GhostStatus()
        self.sound = config.sound
        self.thanks = Thanks()
        self._number, self._channel_id = first_number, ""
        self._coming: tuple[Schedule, ChatParser] | None = None  # from the next round
        self._retries = Retries(joins_game=config.schedule.fight.connect is not None)
        self._refused_roles: list[Role] = []
        self._is_skipping = self._is_person_away = False
        bracket = self.lineup.bracket()
        self.board = Scoreboard(
            self.crowd, self._plan_for(bracket.cast), bracket, self.lineup.score_of(bracket.cast)
        )
        self.history = History(self.crowd, self.board)
        self.voting = Voting(config, self.crowd, self.board, self._tell)
        self._present()
        self.stages.hold("order", config.waits)

    @property
    def has_rounds_left(self) -> bool:
        return self.config.rounds is None or self.rounds_played < self.config.rounds

    def f(self) -> float:
        return self.crowd.reading(self.time).f

    def advance(self, time: float) -> None:
        """A replay's events happen on the way, each at its own time."""
        if replay := self.config.replay:
            time = min(time, replay.duration)
            for event in replay.until(time):
                self._pass_time(event.time)
                self.apply(event)
        self._pass_time(time)
        self._move_on()

    # What chat, moderators and the control page send.

    def hear(self, source: str, event: ChatEvent) -> None:
        self.last_message = self.time
        if isinstance(event, ChatMessage) and event.support and event.support.kind in self.config.thanks_for:
            self.thanks.hear(self.time, source, event, event.support)
            self._tell(Supported(self.time, viewer_of(event, source)))
        if meaning := self.config.parser.read(self.time, event, source):
            self.apply(meaning)
            if isinstance(meaning, Retraction):
                self.thanks.remove(meaning)

    def apply(self, event: CrowdEvent | Request | Command) -> None:
        """The one way in, for chat, moderators, a log and the control page. Refuses with a UserError."""
        if isinstance(event, CrowdEvent):
            self.voting.count(event)
        elif isinstance(event, Backing):
            self.voting.back(event)
        elif isinstance(event, Order):
            self._obey(event)
        elif isinstance(event, LineupChoice):
            self.lineup.check(event)
            self.choose(event)
            if isinstance(event, ChooseFormat):
                self._obey(NewScore(event.time))
        else:
            self._carry_out(event)

    def choose(self, choice: LineupChoice) -> None:
        """Unchecked. A tournament has its own entrants, so choosing any other leaves it."""
        if self.lineup.is_tournament and not isinstance(choice, ChooseFormat):
            shown = dict(zip(ROLES, self.board.bracket.cast, strict=True))
            self.choose(ChooseFormat(self.time, self.lineup.first_to, tournament=False))
            for role, fighter in shown.items() if isinstance(choice, ChooseCharacter) else ():
                if fighter.character and role != choice.role:  # as the page's other menu shows it
                    self.choose(ChooseCharacter(self.time, role, fighter.character))
        self.lineup.choose(choice)
        if isinstance(choice, Choice):
            self._note_person(is_away=False)
        self._tell(choice)
        if self.stages.current == "lobby":
            self._open_lobby()
        elif self.lineup.bracket().cast != self.board.bracket.cast:
            self.stages.wants_lobby = True

    def reconfigure(self, config: ShowConfig) -> None:
        """Only what differs from the last configuration is changed, so other choices of the night stand."""
        before, lineup = self.config, self.lineup
        fight = replace(config.schedule.fight, seed=before.schedule.fight.seed)
        self._coming = replace(config.schedule, fight=fight), config.parser
        self.config = replace(config, schedule=before.schedule, parser=before.parser, sources=before.sources)
        self.stages.break_seconds = config.break_seconds
        if config.sound != before.sound:
            self.apply(SetSound(self.time, config.sound))
        if replace(config.tuning, backs=before.tuning.backs) != before.tuning:
            self.apply(Retune(self.time, replace(config.tuning, backs=self.crowd.tuning.backs)))
        formats = [(each.first_to, each.is_tournament) for each in (config, before, lineup)]
        if formats[0] not in formats[1:]:
            self.apply(ChooseFormat(self.time, *formats[0]))
        if self._coming and self._coming[0] != before.schedule:
            self.stages.wants_lobby = True
        if self.stages.current == "lobby":
            self._present()
        if not self.has_rounds_left and self.stages.current != "fight":
            self.stages.end_show()

    def note_health(self, part: str, health: Health) -> None:
        if self.health.get(part) != health:
            self.health[part] = health
            self._tell(HealthChanged(self.time, part, health.state, health.detail))

    def note_channel(self, channel_id: str) -> None:
        if channel_id != self._channel_id:
            self._channel_id = channel_id
            self._tell(ChannelFound(self.time, channel_id))

    def note_on_air(self, is_on_air: bool) -> None:
        """A round that nobody can see is broken off. Its votes stand, for when it is played again."""
        if is_on_air == ("off_air" in self.stages.holds):
            self._hold("off_air", not is_on_air)
            for source in self.config.sources:
                source.is_needed = is_on_air
            if not is_on_air and self.board.phase == "fight":
                self._tell(BreakOff())

    # What the fight is asked, and what it answers.

    def fights_to_prepare(self) -> list[FightPlan]:
        """One for each entrant, so that a mistake in any of them is found before the first round."""
        entrants = self.lineup.bracket().entrants
        return [self._plan_for(cast).fight for cast in zip(entrants[::2], entrants[1::2], strict=True)]

    def note_prepared(self, roster: Roster) -> None:
        self.lineup.offer("agent", list(filter(follows_f, roster.players)))
        self.lineup.offer("opponent", roster.players)
        self.lineup.character_choices = roster.characters
        self._hold("loading", False)
        is_back_early = self.health["game"].state == "lost" and self.stages.current != "fight"
        if self.stages.holds or is_back_early:  # otherwise the next round will soon prove it
            self.note_health("game", Health("ok"))

    def next_round(self) -> RoundPlan:
        """Answer it with `follow`, and then `end_round`, `drop_round` or `fail_round`."""
        self.stages.begin_fight()
        plan = self._present()
        # With the same seed, a round that crashed might crash again for ever.
        return replace(plan, fight=replace(plan.fight, seed=plan.fight.seed + self._retries.failures))

    def follow(self, event: FightEvent) -> None:
        self._tell(event)
        if isinstance(event, FramePlayed):
            self.board.follow(event)
        elif isinstance(event, GameReady):
            self._start_round()
        elif isinstance(event, UltimateOutcome):
            self.voting.end_ultimate(self.time, event)

    def end_round(self, result: RoundResult) -> None:
        self._retries.succeed()
        self.rounds_played += 1
        played = self.board.end_round(self.time, result)
        self.lineup.add(played)
        self._tell(played)
        if self.board.bracket.is_match_over:
            self._tell(self.board.bracket.result(self.time))
        self._close_round()
        if self.board.is_person_away and self.config.rounds is None:
            self._note_person(is_away=True)
        self.stages.show_result(
            self.time, ends_match=self.board.bracket.is_match_over, ends_show=not self.has_rounds_left
        )
        self._move_on()

    def drop_round(self) -> None:
        """It was broken off, and has no result."""
        if self._is_skipping:
            self._close_round()
        self._open_lobby()

    def fail_round(self, error: UserError) -> float:
        """Returns the real seconds to wait before the next try. Raises the error if there should be none."""
        is_lost = isinstance(error, GameLostError)
        if refused := [] if is_lost else self.lineup.refuse_untried(self.board.bracket, error):
            self._refused_roles, pause = refused, 0.0
            _log.warning("%s", self.lineup.refusal)
        else:
            pause = self._retries.pause_after(error, has_shown_a_frame=self.board.frames > 0)
        if self.board.phase == "fight" or not refused:
            if (lost := Health("lost", str(error))) != self.health["game"]:
                _log.warning("The fight has stopped, and will be started again. %s", error)
            self.note_health("game", lost)
        if self.stages.current == "fight" and (self.stages.holds - {"loading"} or not self.has_rounds_left):
            self._open_lobby()
        elif self.board.phase != "break":
            self._present()  # its votes stand, for when it is played again
        return pause

    # Commands.

    def _carry_out(self, event: Request | Command) -> None:
        match event:
            case Tune(time, window, quorum, gain):
                tuning = replace(self.crowd.tuning, **window_fields(window), quorum=quorum, gain=gain)
                self.voting.count(Retune(time, tuning))
            case SetSound():
                self.sound = event.sound
                self._tell(event)
            case ChooseCrowd() | Say() | FakeSupport() if self.config.kind != "rehearsal":
                raise UserError("Only a rehearsal has a simulated crowd, and takes votes from this page.")
            case ChooseCrowd(crowd=room):
                check_choice(room, tuple(ROOMS))
                self.simulated_room = room
                self._tell(event)
            case Say(text=text):
                self.hear("page", replace(_STREAMER, text=text))
            case FakeSupport(kind=kind) if kind not in self.config.thanks_for:
                raise UserError("That is switched off in the settings.")
            case FakeSupport(kind=kind):
                self.hear("page", fake_support(kind))
            case ForgetRequest(time, viewer):
                self.voting.count(Retraction(time, viewer.id, source=viewer.source, forgets=True))
                self._tell(event)
            case _:
                if isinstance(event, HoldKeys) and event.keys:
                    self._note_person(is_away=False)
                self._tell(event)

    def _obey(self, order: Order) -> None:
        self._tell(order)
        match order:
            case HoldFight():
                self._hold("order", True)
            case StartFight():
                self._hold("order", False)
                self._note_person(is_away=False)
            case Skip() if self.board.phase == "fight":
                self._skip_round()
            case Skip():
                self.stages.skip(self.time)
            case NewScore():
                self._start_new_score()
        self._move_on()

    def _start_new_score(self) -> None:
        self.lineup.rounds.clear()
        bracket = self.lineup.bracket()
        if self.stages.current != "fight":
            self._open_lobby()
        elif bracket.cast == self.board.bracket.cast:
            self.board.bracket, self.board.score = bracket, self.lineup.score_of(bracket.cast)
        else:
            self._skip_round()

    def _skip_round(self) -> None:
        self._is_skipping = True
        self._tell(BreakOff())

    def _hold(self, reason: Hold, is_held: bool) -> None:
        self.stages.hold(reason, is_held)
        self._move_on()

    def _note_person(self, *, is_away: bool) -> None:
        """Only their own rounds wait for them."""
        self._is_person_away = is_away
        self.stages.hold("away", is_away and self.board.has_person)

    # From one round to the next.

    def _move_on(self) -> None:
        self.stages.advance(self.time)
        if self.board.phase == "break" and self.stages.current in ("lobby", "fight"):
            self._present()
            self.stages.advance(self.time)  # the new fighters may end a hold, or begin one

    def _open_lobby(self) -> None:
        if not self.has_rounds_left:
            self.stages.end_show()
        self.stages.open_lobby(self.time)
        if self.stages.current == "lobby":
            self._present()
            self._move_on()

    def _plan_for(self, cast: Cast) -> RoundPlan:
        return self.config.schedule.round_of(
            cast, number=self._number, in_tournament=self.lineup.is_tournament
        )

    def _present(self) -> RoundPlan:
        """Puts the next round on screen."""
        if self._coming:
            (schedule, parser), self._coming = self._coming, None
            self.config = self.voting.config = replace(self.config, schedule=schedule, parser=parser)
            self.lineup.reschedule(schedule)
        bracket, before = self.lineup.bracket(), self.board.bracket
        is_new = bracket.cast != before.cast or (before.is_tournament and before.is_match_over)
        has_ended = before.is_match_over or (is_new and before.scores[-1] != (0, 0))
        self.board.earlier_matches = max(self.board.earlier_matches + has_ended, len(bracket.scores) - 1)
        self.board.present(plan := self._plan_for(bracket.cast), bracket, self.lineup.score_of(bracket.cast))
        self.voting.open_round(self.time, has_new_fighters=is_new)
        self._note_person(is_away=self._is_person_away)
        self._is_skipping = False
        return plan

    def _start_round(self) -> None:
        if self.health["game"].state == "lost":
            _log.info("The fight is back.")
        self.note_health("game", Health("ok"))
        self.board.start_round(self.time)
        if self.lineup.refusal:  # another plays, which proves that the refused player was the cause
            for role in self._refused_roles:
                self._tell(CHOICES[role](self.time, self.lineup.players[role]))
        self._tell(RoundStarted(self.time, self.board.number, self.board.corners))
        if self._is_skipping or "off_air" in self.stages.holds:  # since the round was planned
            self._tell(BreakOff())

    def _close_round(self) -> None:
        self._number += 1
        self.voting.end_round(self.time)

    def _pass_time(self, time: float) -> None:
        if time <= self.time:
            return
        for second in self.history.note_until(time):
            self._tell(second)
        self.time = time

    def _tell(self, event: ShowEvent) -> None:
        for listener in self.listeners:
            listener(event)
