"""Which round comes next, and who stands in its corners. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.plan import HUMAN, FightPlan
from bot.fight.messages import RoundPlan
from common.model import Corner, PlayedRound, Role, Team, paired


@dataclass(frozen=True, kw_only=True)
class Schedule:
    fight: FightPlan  # of every round, but for the opponent's player
    rounds: int | None  # None is endless
    break_seconds: float  # on the show's clock
    words: dict[Team, str]
    agent_name: str
    opponent_name: str | None = None  # by default it depends on who plays
    crowd_backs: Role | None = None  # whom a cheer helps; by default that too depends on who plays

    @property
    def first_opponent(self) -> str:
        return self.fight.entrants[1 - self.fight.agent_side].player

    def next_round(self, played: Sequence[PlayedRound], opponent: str) -> RoundPlan | None:
        if self.rounds is not None and len(played) >= self.rounds:
            return None
        return self.round_against(opponent, number=len(played) + 1)

    def round_against(self, opponent: str, *, number: int) -> RoundPlan:
        side, is_person = self.fight.agent_side, opponent == HUMAN
        entrants = paired(
            side, self.fight.entrants[side], replace(self.fight.entrants[1 - side], player=opponent)
        )
        names = paired(side, self.agent_name, self.opponent_name or ("Streamer" if is_person else "Rook"))
        # A cheer helps a person (Eq. 15), and otherwise the agent (Eq. 14).
        cheered = self.crowd_backs or ("opponent" if is_person else "agent")
        teams: tuple[Team, Team] = paired(side if cheered == "agent" else 1 - side, "cheer", "jeer")
        p1, p2 = (
            Corner(
                name=name,
                player=entrant.player,
                character=entrant.character,
                steering=steering,
                team=team,
                word=self.words[team],
            )
            for name, entrant, steering, team in zip(names, entrants, self.fight.steering, teams, strict=True)
        )
        return RoundPlan(number, (p1, p2), replace(self.fight, entrants=entrants))
