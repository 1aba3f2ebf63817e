"""Comparing players' fingerprints: the second paper's matrix and graphs, as plain data."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, count, product
from pathlib import Path
from typing import Literal, NamedTuple

from agents.lab.action_logs import ActionLog, is_person
from agents.lab.fingerprints import Act, Fingerprint, fingerprint, habits, self_similarity, similarity
from agents.lab.tells import PEOPLE, TellCounts, Tells
from common.errors import SettingsError

_log = logging.getLogger(__name__)

Split = Literal["opponent", "f"]

MOST_PLAYERS = 200
_HABITS = 5


@dataclass(frozen=True)
class Direct:
    """Two opponents, in their rounds against each other."""

    players: tuple[str, str]
    similarity: float


@dataclass(frozen=True)
class Indirect:
    """Each match of one player beside each other match of another, or of itself."""

    players: tuple[str, str]
    links: int
    low: float
    high: float


@dataclass(frozen=True)
class Habit:
    """A sequence that `player` makes far more often than `other` does."""

    player: str
    other: str
    sequence: list[str]
    frequency: float
    other_frequency: float


@dataclass(frozen=True)
class Comparison:
    players: list[str]  # in order of appearance, which the next five follow
    similarity: list[list[float]]
    self_similarity: list[float]
    rounds: list[int]
    trigrams: list[int]
    tells: list[Tells]
    people: dict[str, tuple[int, int]]  # the range of each tell
    direct: list[Direct]
    indirect: list[Indirect]
    habits: list[Habit]


class _Player(NamedTuple):
    name: str
    folder: Path | None  # of a person. The logs call them all the same, so only this tells them apart


_Matches = dict[_Player, Fingerprint]  # by opponent


def compare(
    action_logs: Iterable[ActionLog], *, split: Split | None = None, pair: Sequence[str] = ()
) -> Comparison:
    """A match is all the rounds between two players. `pair` is whose habits to name: else the least alike."""
    rounds: defaultdict[_Player, list[list[Act]]] = defaultdict(list)
    counts: defaultdict[_Player, TellCounts] = defaultdict(TellCounts)
    matches: defaultdict[_Player, _Matches] = defaultdict(lambda: defaultdict(Fingerprint))
    for action_log in action_logs:
        both = _player(action_log, 0, split), _player(action_log, 1, split)
        for side, acts in enumerate(action_log.acts):
            rounds[both[side]].append(acts)
            counts[both[side]].add_round(action_log.moments[side], action_log.moments[1 - side])
            matches[both[side]][both[1 - side]].update(fingerprint([acts]))
        if len(rounds) > MOST_PLAYERS:
            raise SettingsError(f"These files hold over {MOST_PLAYERS} players. Compare fewer at a time.")
    players = list(rounds)
    names = _names(players)
    prints = {player: fingerprint(rounds[player]) for player in players}
    named_prints = {names[player]: prints[player] for player in players}
    one, other = _chosen_pair(pair, named_prints)
    return Comparison(
        players=list(names.values()),
        similarity=[[similarity(prints[row], prints[column]) for column in players] for row in players],
        self_similarity=[self_similarity(rounds[player]) for player in players],
        rounds=[len(rounds[player]) for player in players],
        trigrams=[prints[player].total() for player in players],
        tells=[counts[player].tells() for player in players],
        people=PEOPLE,
        direct=[
            Direct((names[a], names[b]), similarity(matches[a][b], matches[b][a]))
            for a, b in combinations(players, 2)
            if b in matches[a]
        ],
        indirect=[
            Indirect((names[a], names[b]), len(links), min(links), max(links))
            for a, b in combinations_with_replacement(players, 2)
            if (links := _links(a, matches[a], b, matches[b]))
        ],
        habits=[*_habits(one, other, named_prints), *_habits(other, one, named_prints)],
    )


def _player(action_log: ActionLog, side: int, split: Split | None) -> _Player:
    name = action_log.players[side]
    folder = action_log.file.resolve().parent if is_person(name) else None
    if split == "opponent":
        name = f"{name} vs {action_log.players[1 - side]}"
    elif split == "f" and action_log.f[side]:
        name = f"{name} F={action_log.f[side]}"
    return _Player(name, folder)


def _names(players: list[_Player]) -> dict[_Player, str]:
    """People from several folders are named after as much of their paths as differs."""
    folders = {player.folder.parts for player in players if player.folder}
    if len(folders) < 2:
        return {player: player.name for player in players}
    _log.warning("People are told apart by their folders. To count two as one, put their logs in one folder.")
    start = next(index for index in count() if len({parts[: index + 1] for parts in folders}) > 1)
    start = min(start, min(map(len, folders)) - 1)
    shared_end = next(
        index for index in count() if len({parts[start:][::-1][: index + 1] for parts in folders}) > 1
    )
    shared_end = min(shared_end, min(map(len, folders)) - start - 1)
    return {
        player: f"{player.name} ({'/'.join(player.folder.parts[start : -shared_end or None])})"
        if player.folder
        else player.name
        for player in players
    }


def _links(a: _Player, of_a: _Matches, b: _Player, of_b: _Matches) -> list[float]:
    opponents = combinations(of_a, 2) if a == b else product(of_a, of_b)
    return [similarity(of_a[x], of_b[y]) for x, y in opponents if (x, y) != (b, a)]


def _chosen_pair(pair: Sequence[str], prints: dict[str, Fingerprint]) -> tuple[str, str]:
    if not pair:
        return min(combinations(prints, 2), key=lambda two: similarity(prints[two[0]], prints[two[1]]))
    if len(pair) != 2 or not set(pair) <= prints.keys():
        raise SettingsError(
            f"--pair needs two of these players, with a comma between: {ascii(list(prints))[1:-1]}."
        )
    return pair[0], pair[1]


def _habits(player: str, other: str, prints: dict[str, Fingerprint]) -> list[Habit]:
    return [
        Habit(player, other, ["/".join(act) for act in trigram], ours, theirs)
        for trigram, ours, theirs in habits(prints[player], prints[other], _HABITS)
    ]
