"""One round in a real game: from its reports to ticks, and from the answers to the keys that it holds."""

from agents.engine.frame import new_timeline, play_frame
from agents.engine.state import Fight, is_over
from agents.games.fightingice.engine_check import EngineCheck
from agents.games.fightingice.frame_reports import FrameReport, Rebuilder
from agents.games.fightingice.launch import LaunchOptions
from agents.games.game import Answer, Tick, judge
from common.model import P1, P2, RoundResult

Keys = tuple[int, int]
NO_KEYS = (0, 0)

_MAX_GUESSED_FRAMES = 30


class RoundDriver:
    def __init__(self, launch: LaunchOptions, engine_check: EngineCheck, held: Keys = NO_KEYS) -> None:
        self.frame = -1  # of the last tick
        self.held = held  # the game keeps keys down until the next answer
        self._held_before = held
        self._matchup, self._our_sides = launch.setup.matchup, launch.our_sides
        self._engine_check = engine_check
        self._rebuilder = Rebuilder(self._matchup)
        self._seen, self._newest = Fight.zeros(), Fight.zeros()
        self._keys: dict[int, tuple[int | None, int | None]] = {}  # by the frame that used them
        engine_check.start_round()

    def play(
        self,
        answer: Answer,
        frame: int,
        in_control: tuple[bool, bool],
        delayed: FrameReport | None,
        newest: FrameReport | None = None,
    ) -> Keys:
        """`newest` is the undelayed frame, if the game reveals it."""
        skipped = frame - self.frame - 1
        self._keys[frame] = (self._key_used(P1, skipped), self._key_used(P2, skipped))
        shown = self._rebuilder.rebuild(newest, self._newest) if newest else None
        seen = self._rebuilder.rebuild(delayed, self._seen) if delayed else None
        if report := newest or delayed:
            shown = seen if shown is None else shown
            assert shown is not None
            self._engine_check.check(shown)
            hp = (report.fighters[P1].hp, report.fighters[P2].hp)
            keys = self._keys.pop(report.frame, (None, None))
        else:
            hp, keys = (int(self._matchup.start_hps[P1]), int(self._matchup.start_hps[P2])), (None, None)
        self.frame = frame
        answered = answer(Tick(frame, seen, in_control, shown, hp, keys, skipped))
        self._held_before, self.held = self.held, answered
        return answered

    def guess_result(self) -> RoundResult | None:
        """Where the last undelayed frame leads, if that is the end of the round or just short of it."""
        timeline = new_timeline(self._matchup)
        timeline.fights[self.frame % len(timeline.fights)] = self._newest
        hp, frame = (int(self._newest.p1.hp), int(self._newest.p2.hp)), self.frame
        has_ended = is_over(self._newest, self._matchup)
        while not has_ended:
            frame += 1
            if frame > self.frame + _MAX_GUESSED_FRAMES:
                return None
            hp, _, has_ended = play_frame(timeline, frame, *self._held_before)
        return judge(self._matchup, hp, frame + 1)

    def _key_used(self, side: int, skipped: int) -> int | None:
        """After a gap, nothing tells from which frame on a changed answer counted."""
        is_sure = not skipped or self.held[side] == self._held_before[side]
        return self.held[side] if side in self._our_sides and is_sure else None
