"""Whatever viewers, moderators and the game do, the queue stays whole and the show goes on."""

import json
from random import Random

import pytest

from bot.crowd.messages import ChatMessage, Removal
from bot.fight.messages import BreakOff
from common.errors import GameLostError
from common.model import RoundResult
from tests.bot.show.ladders import enter
from tests.bot.show.shows import ROSTER, choose, heard_by, state
from tests.bot.show.test_belt import belt

ORDERS = ("hold", "skip", "pause", "newscore", "remove ann", *("start", "resume") * 4)
ACTS = {"wait": 40, "call": 45, "!join": 10, "!leave": 3, "!cheer": 3, "!forgetme": 1, "ban": 1, "order": 10}
ACTS |= {"choose": 1, "crash": 1}


def play_on(show, broken):
    if show.board.phase != "fight" and show.stages.current == "fight":
        broken.clear()
        enter(show)
    elif show.board.phase == "fight" and broken:
        show.rounds.drop_round()
    elif (
        show.board.phase == "fight" and show.calls.exchanges and (verdict := show.calls.exchanges[-1].verdict)
    ):
        show.rounds.end_round(RoundResult((90, 0) if verdict == "won" else (0, 90), 4000, knockout=True))


def act(show, random, broken):
    def say(name, text):
        show.hear("twitch", ChatMessage(name, name, text, moderator=True))

    name = random.choice(["ann", "bo", "cy", "di"])
    match random.choices(list(ACTS), list(ACTS.values()))[0]:
        case "wait":
            show.advance(show.time + random.choice([1, 3, 8, 16]))
            play_on(show, broken)
        case "call" if (call := state(show)["call"]) and " " not in (
            name := call["caller"] or name
        ):  # not nameless
            move, digit = random.choice(list(call["digits"].items()))
            say(name, str(digit))
            assert show.calls.standing.of(("twitch", name)).move == move
        case "ban":
            show.hear("twitch", Removal(viewer=name))
        case "order":
            say("mod", f"!fight {random.choice(ORDERS)}")
        case "choose":
            choose(show, show=random.choice(["belt", "belt", "ladder"]))
        case "crash" if show.board.phase == "fight":
            show.rounds.fail_round(GameLostError("It has gone."))
            show.rounds.note_prepared(ROSTER)
        case text if text.startswith("!"):
            say(name, text)


@pytest.mark.parametrize("seed", range(6))
def test_nobody_is_lost_doubled_or_kept_waiting_and_every_call_that_is_asked_for_counts(seed):
    show, random = belt(seed=seed), Random(seed)
    broken, queue = heard_by(show, BreakOff), show.ringside.queue
    for _ in range(600):
        act(show, random, broken)
        now = json.loads(json.dumps(state(show)))
        assert sorted(queue.in_order()) == sorted(key for key, each in queue.members.items() if each.is_here)
        assert show.board.corners[0].fighter.id != show.board.corners[1].fighter.id
        if now["belt"] and now["stage"]["name"] == "lobby" and now["stage"]["hold"] == "idle":
            assert not list(queue.in_order())
    assert show.rounds.count
