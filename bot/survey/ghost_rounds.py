"""The second paper's test: a person's latest rounds, each beside one that their ghost plays instead."""

from array import array
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agents.match import Match
from agents.plan import GHOST_PREFIX, HUMAN, Budget, Entrant, FightPlan
from agents.players.ghost.files import load_ghost, played_rounds
from agents.traces.reading import read_trace
from agents.traces.recording import RecordingFolder
from bot.survey.pairs import Pairs, pairs_of
from common.errors import UserError
from common.model import MAX_TARGET_LEAD, paired

_PAIRS = 5  # about six minutes of a stream
_BUDGET = Budget(playouts=400)  # a count, so that a survey can be resumed with the same rounds


def pairs_with_ghost(name: str, characters: Path | None, on_round: Callable[[float], None]) -> Pairs:
    character = load_ghost(name).character
    own = [path for path in played_rounds(name) if _fits(read_trace(path)[0], character)]
    if not own:
        raise UserError(
            f"No show has kept a whole round of {name} as {character} against one of crowdfight's players. "
            f"Play a few: crowdfight demo --opponent human --person-name {name}"
        )
    own = own[-_PAIRS:]
    with TemporaryDirectory() as folder:
        for done, path in enumerate(own, start=1):
            _play_in_place_of(path, GHOST_PREFIX + name.lower(), characters, RecordingFolder(Path(folder)))
            on_round(done / len(own))
        ghosts = sorted(Path(folder).iterdir())
        return pairs_of(_numbered(own), _numbered(ghosts), names=(HUMAN, GHOST_PREFIX + name))


def _numbered(paths: list[Path]) -> dict[str, Path]:
    return {str(number): path for number, path in enumerate(paths, start=1)}


def _fits(header: dict[str, Any], character: str) -> bool:
    players = header.get("players", [])
    if header.get("end") == "stopped" or players.count(HUMAN) != 1:
        return False
    side = players.index(HUMAN)
    return header["characters"][side] == character and Entrant(players[1 - side]).is_ours


def _play_in_place_of(path: Path, ghost: str, characters: Path | None, folder: RecordingFolder) -> None:
    """On the same side, against the same player, and steered toward the lead that the person had."""
    header, frames = read_trace(path)
    side = header["players"].index(HUMAN)
    leads = array("d", (line["players"][side]["hp"] - line["players"][1 - side]["hp"] for line in frames))
    plan = FightPlan(
        entrants=paired(
            side,
            Entrant(ghost, budget=_BUDGET, hp=header["start_hp"][side]),
            Entrant(header["players"][1 - side], header["characters"][1 - side], _BUDGET),
        ),
        steering=paired(side, 1, -1),
        start_hp=header["start_hp"][1 - side],
        round_frames=header["round_frames"],
        rules=header["version"],
        characters=characters,
        seed=header["seed"],
    )

    def f_at(frame: int) -> float:
        """It follows the person's lead, so that who is winning does not give the person away."""
        return max(-1.0, min(1.0, -leads[min(frame, len(leads) - 1)] / MAX_TARGET_LEAD))

    with Match(plan, record=folder.keep) as match:
        match.play_round(1, f_at)
