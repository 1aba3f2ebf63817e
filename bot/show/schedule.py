"""Which round comes next, and who stands in its corners. Pure."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agents.plan import HUMAN, Entrant, FightPlan
from bot.fight.messages import RoundPlan
from common.model import Corner, PlayedRound, Role, Team, paired

Players = dict[Role, str]


@dataclass(frozen=True, kw_only=True)
class Schedule:
    fight: FightPlan  # of every round, but for its players
    rounds: int | None  # None is endless
    break_seconds: float  # on the show's clock
    words: dict[Team, str]
    agent_name: str | None = None  # by default it depends on who plays
    opponent_name: str | None = None
    crowd_backs: Role | None = None  # whom a cheer helps; by default that too depends on who plays

    @property
    def first_players(self) -> Players:
        side = self.fight.agent_side
        return {"agent": self.fight.entrants[side].player, "opponent": self.fight.entrants[1 - side].player}

    @property
    def first_round(self) -> RoundPlan:
        return self.round_of(self.first_players, number=1)

    @property
    def persons_name(self) -> str:
        return self.opponent_name or "Streamer"

    def next_round(self, played: Sequence[PlayedRound], players: Players) -> RoundPlan | None:
        if self.rounds is not None and len(played) >= self.rounds:
            return None
        return self.round_of(players, number=len(played) + 1)

    def round_of(self, players: Players, *, number: int) -> RoundPlan:
        side, is_person = self.fight.agent_side, players["opponent"] == HUMAN
        agent = replace(self.fight.entrants[side], player=players["agent"])
        opponent = replace(self.fight.entrants[1 - side], player=players["opponent"])
        entrants = paired(side, agent, opponent)
        names = paired(side, self._name_of("agent", agent), self._name_of("opponent", opponent))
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
        # Skill was chosen for the person's fights. In those of their stand-in it would leave chat no say.
        has_left = self.first_players["opponent"] == HUMAN and not is_person
        difficulty = None if has_left else self.fight.difficulty
        return RoundPlan(number, (p1, p2), replace(self.fight, entrants=entrants, difficulty=difficulty))

    def _name_of(self, role: Role, entrant: Entrant) -> str:
        """Viewers are told that a ghost is one, unless it was given a name of its own at the start."""
        given = self.agent_name if role == "agent" else self.opponent_name
        if entrant.ghost and not (given and entrant.player == self.first_players[role]):
            return f"{entrant.ghost.replace('-', ' ').title()}'s ghost"
        if entrant.player == HUMAN:
            return self.persons_name
        if self.first_players[role] == HUMAN:  # the name was the person's own
            given = None
        return given or ("Nova" if role == "agent" else "Rook")
