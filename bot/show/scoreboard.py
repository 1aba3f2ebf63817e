"""The state of the fight as viewers follow it: the round, its verdict and the night's score."""

from dataclasses import replace

from agents.plan import FightPlan
from bot.crowd.tally import RoundTally
from bot.journal.entries import RoundResult, add_to_score
from bot.show.programme import FramePlayed, RoundEnded
from overlays.snapshot import Role, Round, Score, Side, Verdict

_BACKERS = 8


class Scoreboard:
    def __init__(self, plan: FightPlan, score: Score) -> None:
        self.score = score
        self.tally = RoundTally()
        self.verdict: Verdict | None = None
        self.latest = FramePlayed(0, plan.start_hp, plan.start_hp, 0, 0, None)
        self._round = Round(
            score.agent + score.opponent + score.draws + 1, "waiting", 0, plan.round_frames, plan.start_hp
        )

    @property
    def round(self) -> Round:
        return replace(self._round, frame=self.latest.frame)

    @property
    def lead(self) -> int:
        return self.latest.agent_hp - self.latest.opponent_hp

    def begin_round(self, number: int) -> None:
        self._round = replace(self._round, number=number, phase="fight")
        self.verdict = None

    def abandon_round(self) -> None:
        self._round = replace(self._round, phase="waiting")
        self.verdict = None

    def end_round(self, time: float, news: RoundEnded, cheer_helps: Role) -> RoundResult:
        result = news.result
        side: Side | None = result.winner and ("cheer" if result.winner == cheer_helps else "jeer")
        ending = (result.knockout, result.agent_hp, result.opponent_hp)
        votes = (self.tally.count("cheer"), self.tally.count("jeer"))
        entry = RoundResult(time, news.number, result.winner, side, *ending, *votes)
        self.verdict = Verdict(
            result.winner, *ending, *votes, self.tally.names(side, _BACKERS) if side else ()
        )
        self.score = add_to_score(self.score, entry)
        self.latest = self.latest._replace(agent_hp=result.agent_hp, opponent_hp=result.opponent_hp)
        self._round = replace(self._round, phase="break")
        self.tally = RoundTally()  # votes in the break belong to the next round
        return entry
