"""Stand-ins for people at the keys, as `guests` of a Match. None of them is a person."""

from collections import deque
from random import Random

from agents.engine.commands import keys_for
from agents.engine.constants import STAGE_WIDTH, Action, Key
from agents.engine.state import character_on, fighter_on
from agents.match import Match
from agents.plan import HUMAN, Entrant, FightPlan
from agents.players.ghost.cases import place_of
from agents.players.ghost.player import Recollection
from agents.players.player import NO_KEYS
from agents.players.steering.search import Outlook
from agents.records import as_plain
from agents.traces.recording import RecordingFolder


class Partner:
    """Types what `next_keys` gives it, whether or not its fighter can act, and then looks again."""

    def __init__(self, seat):
        self.side, self.matchup, self.random = seat.side, as_plain(seat.matchup), Random(seat.seed)
        self._to_type = deque()

    def act(self, observation, f):
        if not self._to_type and observation.seen is not None:
            self.x, self.other_x = (
                place_of(fighter_on(observation.seen, side), character_on(self.matchup, side))[0]
                for side in (self.side, 1 - self.side)
            )
            self._to_type.extend(self.next_keys())
        return self._to_type.popleft() if self._to_type else NO_KEYS

    @property
    def gap(self):
        return abs(self.other_x - self.x)

    def do(self, action, least=5, most=9):
        *gesture, last = keys_for(action, front=self.x < self.other_x)
        return [lever for lever in gesture for _ in range(3)] + [last] * self.random.randint(least, most)

    def wait(self, least, most):
        return [NO_KEYS] * self.random.randint(least, most)


class Idle(Partner):
    def next_keys(self):
        return self.wait(60, 60)


class Blocker(Partner):
    """Holds back, now high and now low."""

    def next_keys(self):
        return self.do(self.random.choice((Action.STAND_GUARD, Action.CROUCH_GUARD)), 30, 120)


class Runner(Partner):
    """Keeps away, and jumps over the other out of a corner."""

    def next_keys(self):
        if self.gap > 350:
            return self.wait(5, 20)
        room_behind = self.x if self.x < self.other_x else STAGE_WIDTH - self.x
        escapes = (Action.FOR_JUMP,) if room_behind < 100 else (Action.BACK_STEP, Action.BACK_JUMP)
        return self.do(self.random.choice(escapes)) + self.wait(5, 20)


class Masher(Partner):
    def next_keys(self):
        lever = self.random.choice((0, 0, Key.L, Key.R, Key.D, Key.U, Key.D | Key.L, Key.D | Key.R))
        button = self.random.choice((Key.A, Key.B))
        return [lever | button] * self.random.randint(3, 6) + [lever] * self.random.randint(3, 6)


class Spammer(Partner):
    """Stays where it is, with one move for the whole round."""

    MOVES = (Action.STAND_A, Action.STAND_B, Action.CROUCH_B, Action.CROUCH_FB, Action.STAND_FB)

    def __init__(self, seat):
        super().__init__(seat)
        self.move = self.random.choice(self.MOVES)

    def next_keys(self):
        return self.do(self.move) + self.wait(4, 10)


class Beginner(Partner):
    """Walks up, swings about once in two seconds and often from too far, and stops to think."""

    def next_keys(self):
        if self.gap > self.random.randint(110, 260):
            return self.do(Action.FORWARD_WALK, 15, 45) + self.wait(5, 40)
        action = self.random.choice(
            (Action.STAND_A, Action.STAND_B, Action.STAND_B, Action.CROUCH_B, Action.JUMP)
        )
        return self.do(action, 7, 14) + self.wait(40, 130)


class Replayer:
    """A person's recorded keys, from the nearest situations and with no search."""

    def __init__(self, cases, seat):
        self._recollection, self._side, self._random = Recollection(cases, seat), seat.side, Random(seat.seed)
        self._to_type, self._keys = deque(), NO_KEYS

    def act(self, observation, f):
        if observation.seen is not None and self._recollection.is_ready(observation) and not self._to_type:
            outlook = Outlook(fighter_on(observation.seen, self._side).front, False, 0, 0, 0)
            phrases = self._recollection.phrases(observation, self._keys, outlook)
            (place,) = self._random.choices(range(len(phrases)), [each.weight for each in phrases])
            self._recollection.note_choice(place)
            self._to_type.extend(phrases[place].keys[: phrases[place].frames])
        self._keys = self._to_type.popleft() if self._to_type else NO_KEYS
        return self._keys


PARTNERS = {
    "idle": Idle,
    "blocker": Blocker,
    "runner": Runner,
    "masher": Masher,
    "spammer": Spammer,
    "beginner": Beginner,
}


def record_person(partner, folder, rounds):
    """Recordings of minute-long rounds against rulebot-3, as if a person had played them."""
    plan = FightPlan(entrants=(Entrant("partner"), Entrant("rulebot-3")))

    def keep(recording):
        recording.header["players"][0] = HUMAN
        RecordingFolder(folder).keep(recording)

    for number in range(rounds):
        Match(plan, guests={"partner": partner}, record=keep).play_round(number, lambda _: 0)
