"""The state of one show, and all that can happen to it."""

import logging
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.events import ChatEvent, ChatMessage
from bot.chat.simulated import ROOMS, USUAL_ROOM
from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.parser import RulesRequest
from bot.fight.messages import FightEvent, FramePlayed, RoundPlan
from bot.show.commands import CHOICES, Choice, ChooseCrowd, Command, HoldKeys, MakeGhost, Say, Tune
from bot.show.config import ShowConfig
from bot.show.events import HealthChanged, Listener, RoundStarted, ShowEvent
from bot.show.retries import Retries
from bot.show.scoreboard import Scoreboard
from common.errors import GameLostError, UserError
from common.model import Corner, GhostStatus, Health, PlayedRound, Role, RoundResult, Second, corner_of

_log = logging.getLogger(__name__)

_HISTORY_SECONDS = 300
_STREAMER = ChatMessage(viewer="streamer", name="You", text="", moderator=True)


class Show:
    """It has no clock: `advance` moves its time, and whatever follows happens at that time."""

    def __init__(self, config: ShowConfig, earlier: Sequence[PlayedRound] = ()) -> None:
        """`earlier` rounds, from before a restart, count in the score but not toward --rounds."""
        schedule = config.schedule
        self.config = config
        self.listeners: list[Listener] = []
        self.time = 0.0
        self.crowd = Crowd(config.tuning)
        self.health = {"chat": Health("starting"), "game": Health("starting")}
        self.history: deque[Second] = deque(maxlen=_HISTORY_SECONDS)
        self.last_message: float | None = None  # its time
        self.removals = 0  # bans, deletions and cleared chats
        self.simulated_room = USUAL_ROOM if config.kind == "rehearsal" else None
        self.next_players = schedule.first_players
        self._proven_players = schedule.first_players  # of the last round that was played to its end
        # Who may be chosen. The fight tells the rest.
        self.choices = {role: [player] for role, player in self.next_players.items()}
        self.refusal = ""  # why the player that was last chosen could not play
        self._refused_roles: list[Role] = []
        self.ghost = GhostStatus()
        self._schedule = replace(schedule, rounds=schedule.rounds and schedule.rounds + len(earlier))
        self._plan = schedule.round_of(self.next_players, number=len(earlier) + 1)
        self._planned_backs = corner_of(self._plan.corners, "cheer").role
        self._retries = Retries(joins_game=schedule.fight.connect is not None)
        self._next_second = 0
        self.board = Scoreboard(self._plan, earlier)
        self.board.give_cheers_to(config.tuning.backs)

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

    def hear(self, source: str, event: ChatEvent) -> None:
        self.last_message = self.time
        if meaning := self.config.parser.read(self.time, event, source):
            self.apply(meaning)

    def apply(self, event: CrowdEvent | RulesRequest | Command) -> None:
        """The one way in, for chat, moderators, a log and the control page. Refuses with a UserError."""
        match event:
            case Vote() | Retraction() | Pause() | Pin() | Resume() | Reset() | Retune():
                self._count(event)
            case Tune(time, window, quorum, gain):
                self._count(Retune(time, replace(self.crowd.tuning, window=window, quorum=quorum, gain=gain)))
            case Choice(player=player):
                _check_choice(player, self.choices[event.role])
                self.choose(event.role, player)
            case ChooseCrowd() | Say() if self.config.kind != "rehearsal":
                raise UserError("Only a rehearsal has a simulated crowd, and takes votes from this page.")
            case ChooseCrowd(crowd=room):
                _check_choice(room, tuple(ROOMS))
                self.simulated_room = room
                self._tell(event)
            case Say(text=text):
                self.hear("page", replace(_STREAMER, text=text))
            case HoldKeys() | MakeGhost() | RulesRequest():
                self._tell(event)

    def choose(self, role: Role, player: str) -> None:
        self.next_players[role], self.refusal = player, ""
        self._tell(CHOICES[role](self.time, player))

    def offer(self, role: Role, players: Sequence[str]) -> None:
        """Lets these be chosen, before any others that could be."""
        self.choices[role] = list(dict.fromkeys((*players, *self.choices[role])))

    def note_health(self, part: str, health: Health) -> None:
        if self.health.get(part) != health:
            self.health[part] = health
            self._tell(HealthChanged(self.time, part, health.state, health.detail))

    def next_round(self) -> RoundPlan | None:
        """None when the show is over. Answer a plan with `follow`, and then `end_round` or `fail_round`."""
        plan = self._schedule.next_round(self.board.played, self.next_players)
        if plan is None:
            return None
        # With the same seed, a round that crashed might crash again for ever.
        self._plan = replace(plan, fight=replace(plan.fight, seed=plan.fight.seed + self._retries.failures))
        return self._plan

    def follow(self, event: FightEvent) -> None:
        if isinstance(event, FramePlayed):
            self.board.follow(event)
        else:
            self.offer("agent", event.agents)
            self.offer("opponent", event.players)
            self._start_round()
        self._tell(event)

    def end_round(self, result: RoundResult) -> float:
        """Returns the length of the break, on the show's clock."""
        self._retries.succeed()
        self._proven_players = {corner.role: corner.player for corner in self._plan.corners}
        self._tell(self.board.end_round(self.time, result))
        is_last = self._schedule.next_round(self.board.played, self.next_players) is None
        return 0 if is_last else self._schedule.break_seconds

    def fail_round(self, error: UserError) -> float:
        """Returns the real seconds to wait before the next try. Raises the error if there should be none."""
        untried = [each for each in self._plan.corners if each.player != self._proven_players[each.role]]
        if untried and not isinstance(error, GameLostError):
            self._refuse(untried, error)
            if self.board.phase == "fight":
                self._lose_game(error)
            return 0
        pause = self._retries.pause_after(error, has_shown_a_frame=self.board.frames > 0)
        self._lose_game(error)
        return pause

    def _pass_time(self, time: float) -> None:
        if time <= self.time:
            return
        # A second is noted once it has passed, so that it includes the votes cast right on it.
        self._next_second = max(self._next_second, math.ceil(time) - _HISTORY_SECONDS)  # after a long sleep
        while (second := self._next_second) < time:
            board, f = self.board, self.crowd.reading(second).f
            fighting, steers_skill = board.phase == "fight", board.difficulty is not None
            self.history.append(
                Second(second, board.number, board.frame, f, board.hp, fighting, steers_skill)
            )
            self._tell(self.history[-1])
            self._next_second += 1
        self.time = time

    def _count(self, event: CrowdEvent) -> None:
        if self.crowd.apply(event):
            self.removals += isinstance(event, Retraction)
            self.board.count(event)
            self._tell(event)

    def _start_round(self) -> None:
        if self.health["game"].state == "lost":
            _log.info("The fight is back.")
        self.note_health("game", Health("ok"))
        self.board.start_round(self.time, self._plan)
        if (backs := corner_of(self._plan.corners, "cheer").role) != self._planned_backs:
            self._planned_backs = backs
            self._count(Retune(self.time, replace(self.crowd.tuning, backs=backs)))
        self.board.give_cheers_to(self.crowd.tuning.backs)  # a replayed journal can overrule the plan
        if self.refusal:  # another plays, which proves that the refused player was the cause
            for role in self._refused_roles:
                self._tell(CHOICES[role](self.time, self.next_players[role]))
        self._tell(RoundStarted(self.time, self.board.number, self.board.corners))

    def _lose_game(self, error: UserError) -> None:
        self.board.abandon_round()
        if (lost := Health("lost", str(error))) != self.health["game"]:
            _log.warning("The fight has stopped, and will be started again. %s", error)
        self.note_health("game", lost)

    def _refuse(self, corners: Sequence[Corner], error: UserError) -> None:
        sentences = []
        for corner in corners:
            if self.next_players[role := corner.role] == corner.player:  # unless chosen again meanwhile
                self.next_players[role] = self._proven_players[role]
            sentences.append(f"{corner.player} cannot be the {role}, so {self.next_players[role]} plays.")
        self.refusal, self._refused_roles = (
            " ".join([*sentences, str(error)]),
            [each.role for each in corners],
        )
        _log.warning("%s", self.refusal)

    def _tell(self, event: ShowEvent) -> None:
        for listener in self.listeners:
            listener(event)


def _check_choice(choice: str, choices: Sequence[str]) -> None:
    if choice not in choices:
        raise UserError(f"Choose one of {', '.join(choices)}.")
