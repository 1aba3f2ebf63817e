"""The ladder's part of /state.json. docs/pages.md lists the keys that are promised."""

import math
from collections.abc import Iterable
from itertools import islice
from typing import Any

from bot.crowd.events import Call
from bot.formats.calls import digits_of
from bot.records.names.gate import Gate
from bot.show.show import Show
from common.leaderboard import BestFloor
from common.model import MOVES

_NAMED = 4


def ladder_state(show: Show, gate: Gate, best: BestFloor) -> dict[str, Any]:
    """A call is `closed_call` while it takes only those that are on their way."""
    calls, contest = show.calls, show.board.contest
    if not calls.rival:
        return dict.fromkeys(("ladder", "call", "closed_call", "exchange"))

    def names(callers: Iterable[Call]) -> list[str]:
        return list(islice(filter(None, (gate.shown(each.who) for each in callers)), _NAMED))

    card, so_far = contest.format.card(contest.wins), calls.so_far
    seconds_left = None if calls.asks_until is None else math.ceil(calls.asks_until - show.time)
    is_closed = seconds_left is not None and seconds_left <= 0
    call = (
        (show.rounds.may_ask_for_calls or None)
        and calls.open
        and {
            "number": calls.open.number,
            "hint": calls.open.hint,
            "digits": digits_of(calls.open.number),
            "counts": {move: calls.standing.count(move) for move in MOVES},
            "caller": None,
            "seconds_left": seconds_left,
            "latest": [
                {"name": name, "move": each.move}
                for each in islice(calls.standing.newest_first(), 9)
                for name in names([each])
            ],
        }
    )
    last = calls.exchanges[-1] if calls.exchanges else None
    exchange = last and {
        "number": last.number,
        "age": show.time - last.time,
        "moves": {"agent": last.call, "opponent": last.move},
        "outcome": last.outcome,
        "is_bluff": last.move != last.hint,
        "read_bluff": last.move != last.hint and last.outcome == "won",
        "streak": so_far.streak,
        "ultimate": so_far.is_ultimate,
        "verdict": last.verdict,
        "callers": names(calls.were_right),
    }
    best_first = (voter for voter, _ in calls.right_calls.most_common(10 * _NAMED))
    ladder = {
        **{key: card[key] for key in ("floor", "lives", "lap", "bosses", "news")},
        "best": max(best.floor, card["floor"]),
        "record": best._asdict(),
        "clue": calls.habit if card["has_clue"] else "",
        "lead": so_far.lead,
        "left": so_far.left,
        "exchanges": [
            {key: vars(each)[key] for key in ("hint", "move", "call", "outcome")} for each in calls.exchanges
        ],
        "callers": names(calls.callers[voter] for voter in best_first if voter in calls.callers),
    }
    return {
        "ladder": ladder,
        "call": None if is_closed else call,
        "closed_call": call if is_closed else None,
        "exchange": exchange,
    }
