"""One show. It passes each thing that happens to the part that it concerns, and tells its listeners."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.chat.simulated import USUAL_ROOM, fake_support
from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.messages import ChatEvent, ChatMessage
from bot.crowd.parser import viewer_of
from bot.crowd.requests import (
    Backing,
    ForgetRequest,
    JoinRequest,
    Order,
    QueueRequest,
    Refusal,
    Request,
    RulesRequest,
    Skip,
)
from bot.fight.messages import Roster
from bot.show.commands import ChangeOptions, ChooseCrowd, Command, FakeSupport, HoldKeys, NewSeason, Say
from bot.show.config import ShowConfig
from bot.show.events import CallEvent, ChannelFound, HealthChanged, Listener, QueueEvent, ShowEvent, Supported
from bot.show.happenings import Happenings
from bot.show.history import History
from bot.show.options import ShowOptions
from bot.show.rounds import Rounds
from bot.show.thanks import Thanks
from common.errors import UserError
from common.model import MAX_TARGET_LEAD, GhostStatus, Health, PlayedRound

_STREAMER = ChatMessage(viewer="streamer", name="Streamer", text="", moderator=True)


class Show:
    """It has no clock: `advance` moves its time, and whatever follows happens at that time."""

    def __init__(
        self,
        config: ShowConfig,
        earlier: Sequence[PlayedRound] = (),
        number: int = 1,
        earlier_events: Sequence[object] = (),
    ) -> None:
        self.config = config
        self.crowd, self.thanks, self.happenings = Crowd(config.tuning), Thanks(), Happenings()
        self.listeners: list[Listener] = [self.happenings.listen]
        self.rounds = Rounds(config, self.crowd, self._tell, earlier, number, earlier_events)
        self.board, self.stages, self.voting = self.rounds.board, self.rounds.stages, self.rounds.voting
        self.calls, self.ringside = self.rounds.calls, self.rounds.ringside
        self.listeners.append(partial(self.rounds.challengers.listen, self.board))
        self.history = History(self.crowd, self.board)
        self.last_message: float | None = None  # its time
        self.simulated_room = USUAL_ROOM if config.kind == "rehearsal" else None
        self.ghost = GhostStatus()
        self._health, self._channel_id = {"chat": Health("starting")}, ""

    @property
    def time(self) -> float:
        return self.rounds.time

    @property
    def options(self) -> ShowOptions:
        return self.rounds.options

    @property
    def health(self) -> dict[str, Health]:
        return {"chat": self._health["chat"], "game": self.rounds.game, **self._health}

    def f(self) -> float:
        return self.crowd.reading(self.time).f

    def steering(self) -> float:
        """The F that the fight is given. It adds every ultimate, so this takes off those that lapsed."""
        return self.f() + (0 if self.board.fight.steers_skill else self.board.lapsed_shift / MAX_TARGET_LEAD)

    def advance(self, time: float) -> None:
        """A replay's events happen on the way, each at its own time."""
        if replay := self.config.replay:
            time = min(time, replay.duration)
            for event in replay.until(time):
                self._pass_time(event.time)
                self.apply(event)
        self._pass_time(time)
        self.rounds.move_on()

    def hear(self, source: str, event: ChatEvent) -> None:
        self.last_message = self.time
        support = event.support if isinstance(event, ChatMessage) else None
        if isinstance(event, ChatMessage) and support and support.kind in self.options.settings.thanks_for:
            self.thanks.hear(self.time, source, event, support)
            self._tell(Supported(self.time, viewer_of(event, source)))
        if meaning := self.voting.parser.read(self.time, event, source):
            self.apply(Refusal(self.time, "idle") if self._has_nothing_to_do(meaning) else meaning)
            if isinstance(meaning, Retraction):
                self.thanks.remove(meaning)

    def apply(self, event: CrowdEvent | Request | Command | CallEvent | QueueEvent) -> None:
        """The one way in, for chat, a log, the control page and the app. Refuses with a UserError."""
        if isinstance(event, Vote | Backing | RulesRequest | JoinRequest):
            self.calls.is_idle = False
        if isinstance(event, CrowdEvent):
            self.voting.count(event)
            if isinstance(event, Retraction | Reset):
                self.calls.take_back(event)
            if isinstance(event, Retraction) and (event.source, event.viewer) in self.ringside.queue.by_voter:
                self._change_queue(event)
        elif isinstance(event, QueueRequest | QueueEvent):
            self._change_queue(event)
        elif isinstance(event, Backing):
            if not self.calls.hear(event):
                self.voting.back(event)
        elif isinstance(event, CallEvent):
            self.calls.replay(event)
        elif isinstance(event, ChooseCrowd | Say | FakeSupport):
            self._rehearse(event)
        else:
            self._carry_out(event)

    def note_health(self, part: str, health: Health) -> None:
        if self._health.get(part) != health:
            self._health[part] = health
            self._tell(HealthChanged(self.time, part, health.state, health.detail))

    def note_channel(self, channel_id: str) -> None:
        if channel_id != self._channel_id:
            self._channel_id = channel_id
            self._tell(ChannelFound(self.time, channel_id))

    def note_on_air(self, is_on_air: bool) -> None:
        self.rounds.note_on_air(is_on_air)
        for source in self.config.sources:
            source.is_needed = is_on_air

    def _has_nothing_to_do(self, meaning: CrowdEvent | Request) -> bool:
        if isinstance(meaning, Resume):
            return self.crowd.override is None
        return isinstance(meaning, Order) and not self.rounds.can_obey(meaning)

    def _change_queue(self, event: QueueRequest | QueueEvent | Retraction | NewSeason) -> None:
        self.ringside.apply(event)
        self.rounds.note_queue()

    def _carry_out(self, event: Request | Command) -> None:
        if isinstance(event, ForgetRequest):
            self.apply(Retraction(event.time, event.viewer.id, source=event.viewer.source, forgets=True))
        self._tell(event)
        if isinstance(event, Order):
            self.rounds.obey(event)
        elif isinstance(event, ChangeOptions):
            before, after = (vars(each.tuning) for each in (self.options, event.options))
            if tuned := {
                name: after[name] for name in after if after[name] != before[name] and name != "backs"
            }:
                self.voting.count(Retune(event.time, replace(self.crowd.tuning, **tuned)))
            self.rounds.change(event.options)
        elif isinstance(event, HoldKeys) and event.keys:
            self.rounds.note_person(is_away=False)
        elif isinstance(event, NewSeason):
            self._change_queue(event)
            if self.ringside.is_for_belt and self.board.phase == "fight":  # its holder is none any more
                self.apply(Skip(event.time))
        elif isinstance(event, GhostStatus):
            self.ghost = event
        elif isinstance(event, Roster):
            self.rounds.roster = event

    def _rehearse(self, event: ChooseCrowd | Say | FakeSupport) -> None:
        if self.config.kind != "rehearsal":
            raise UserError("Only a rehearsal has a simulated crowd, and takes votes from this page.")
        if isinstance(event, ChooseCrowd):
            self.simulated_room = event.crowd
            self._tell(event)
        elif isinstance(event, FakeSupport) and event.kind not in self.options.settings.thanks_for:
            raise UserError("That is switched off in the settings.")
        else:
            self.hear(
                "page",
                replace(_STREAMER, text=event.text) if isinstance(event, Say) else fake_support(event.kind),
            )

    def _pass_time(self, time: float) -> None:
        if time > self.time:
            for second in self.history.note_until(time):
                self._tell(second)
            self.rounds.time = time

    def _tell(self, event: ShowEvent) -> None:
        for listener in self.listeners:
            listener(event)
