"""How a show presents itself."""

from dataclasses import dataclass

from agents.plan import HUMAN
from overlays.snapshot import Role, Source


@dataclass(frozen=True, kw_only=True)
class Billing:
    source: Source
    channel: str = ""  # or the replayed log's name
    agent_name: str
    opponent_name: str | None = None  # None follows who plays
    crowd_backs: Role | None = None  # likewise

    def name_of(self, opponent: str) -> str:
        return self.opponent_name or ("Streamer" if opponent == HUMAN else "Rook")

    def cheer_helps(self, opponent: str) -> Role:
        """Eq. 15 against a person, and Eq. 14 against an AI."""
        return self.crowd_backs or ("opponent" if opponent == HUMAN else "agent")
