"""Comparing players' fingerprints: the second paper's matrix and graphs, as plain data."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from typing import Literal

from agents.lab.action_logs import ActionLog
from agents.lab.fingerprints import Act, Fingerprint, fingerprint, habits, self_similarity, similarity
from common.errors import SettingsError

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
    players: list[str]  # in order of appearance, which the next four follow
    similarity: list[list[float]]
    self_similarity: list[float]
    rounds: list[int]
    trigrams: list[int]
    direct: list[Direct]
    indirect: list[Indirect]
    habits: list[Habit]


def compare(
    action_logs: Iterable[ActionLog], *, split: Split | None = None, pair: Sequence[str] = ()
) -> Comparison:
    """A match is all the rounds between two players. `pair` is whose habits to name: else the least alike."""
    rounds: defaultdict[str, list[list[Act]]] = defaultdict(list)
    matches: defaultdict[str, defaultdict[str, Fingerprint]] = defaultdict(lambda: defaultdict(Fingerprint))
    for action_log in action_logs:
        names = _name(action_log, 0, split), _name(action_log, 1, split)
        for name, opponent, acts in zip(names, reversed(names), action_log.acts, strict=True):
            rounds[name].append(acts)
            matches[name][opponent].update(fingerprint([acts]))
        if len(rounds) > MOST_PLAYERS:
            raise SettingsError(f"These files hold over {MOST_PLAYERS} players. Compare fewer at a time.")
    players = list(rounds)
    prints = {player: fingerprint(rounds[player]) for player in players}
    one, other = _chosen_pair(pair, prints)
    return Comparison(
        players=players,
        similarity=[[similarity(prints[row], prints[column]) for column in players] for row in players],
        self_similarity=[self_similarity(rounds[player]) for player in players],
        rounds=[len(rounds[player]) for player in players],
        trigrams=[prints[player].total() for player in players],
        direct=[
            Direct((a, b), similarity(matches[a][b], matches[b][a]))
            for a, b in combinations(players, 2)
            if b in matches[a]
        ],
        indirect=[
            Indirect((a, b), len(links), min(links), max(links))
            for a, b in combinations_with_replacement(players, 2)
            if (links := _links(a, matches[a], b, matches[b]))
        ],
        habits=[*_habits(one, other, prints), *_habits(other, one, prints)],
    )


def _name(action_log: ActionLog, side: int, split: Split | None) -> str:
    name = action_log.players[side]
    if split == "opponent":
        return f"{name} vs {action_log.players[1 - side]}"
    return f"{name} F={action_log.f[side]}" if split == "f" and action_log.f[side] else name


def _links(a: str, of_a: dict[str, Fingerprint], b: str, of_b: dict[str, Fingerprint]) -> list[float]:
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
