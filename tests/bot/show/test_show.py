from datetime import UTC, datetime

import pytest

from agents.plan import Entrant, FightPlan, RoundResult
from bot.chat.events import ChatMessage, Removal
from bot.chat.rehearsal import RehearsalCrowd
from bot.crowd.teller import Teller
from bot.crowd.tuning import Tuning
from bot.crowd.words import VoteWords
from bot.journal.entries import Start
from bot.journal.writer import Journal
from bot.show.billing import Billing
from bot.show.desk import Desk
from bot.show.feeds import Feed, RehearsalFeed
from bot.show.programme import RoundBegan, RoundEnded
from bot.show.show import Show
from bot.show.status import status_line
from overlays.health import Health
from overlays.snapshot import Score

AGENT_WINS = RoundResult(agent_hp=40, opponent_hp=0, frames=900, knockout=True)


@pytest.fixture
def show():
    plan = FightPlan(agent=Entrant("rsfai"), opponent=Entrant("mctsai"), start_hp=100)
    with Journal(Start(0, datetime.now(UTC), "live", "streamer", Tuning(), "Nova", "Rook")) as journal:
        yield Show(Billing(source="live", agent_name="Nova"), plan, Teller(VoteWords()), Tuning(), journal)


def chat(show, **texts):
    for name, text in texts.items():
        show.hear(ChatMessage(name, name.title(), text))


def begin(show, number=1, opponent="mctsai"):
    show.follow(RoundBegan(number, opponent, ("mctsai", "human"), ({}, {})))


def test_the_break_names_the_winner_the_tally_and_the_backers(show):
    begin(show)
    chat(show, ann="!cheer", bo="!jeer", cy="!cheer", troll="!cheer")
    show.hear(Removal(viewer="troll"))
    show.advance(60)
    show.follow(RoundEnded(1, AGENT_WINS))
    now = show.snapshot()
    assert (now.round.phase, now.lead, now.score) == ("break", 40, Score(agent=1, cheers=1))
    assert (now.verdict.cheers, now.verdict.jeers, now.verdict.backers) == (2, 1, ("Cy", "Ann"))


def test_votes_carry_over_into_the_next_round(show):
    chat(show, ann="!cheer")
    show.follow(RoundEnded(1, AGENT_WINS))
    begin(show, 2)
    assert (show.f(), show.snapshot().verdict) == (-1 / 3, None)


def test_against_a_person_a_cheer_helps_the_person(show):
    chat(show, ann="!cheer")
    begin(show, opponent="human")
    assert (show.f(), show.cast.keyboard, show.cast.opponent_name) == (1 / 3, True, "Streamer")
    show.follow(RoundEnded(1, AGENT_WINS))
    assert show.board.score == Score(agent=1, jeers=1)
    begin(show, 2)
    assert show.f() == -1 / 3


def test_the_bot_explains_the_rules_and_announces_results_but_never_answers_a_vote(show):
    said = []
    show.say = said.append
    chat(show, ann="!cheer", bo="!fight")
    show.follow(RoundEnded(1, AGENT_WINS))
    assert said == [
        "You steer this fight: type !cheer to help Nova, or !jeer to help Rook. A vote lasts 30 seconds.",
        "Round 1: Nova wins by knock-out. 1 cheered and 0 jeered.",
    ]


def test_after_a_night_asleep_the_votes_have_run_out_and_the_history_is_short(show):
    chat(show, ann="!cheer")
    show.advance(8 * 3600)
    assert (show.f(), len(show.snapshot().history)) == (0, 300)


def test_the_status_line_has_each_health_the_last_messages_age_and_what_was_dropped(show):
    chat(show, ann="!jeer")
    show.advance(7)
    show.note_health("chat", Health("ok"))
    show.follow(Health("lost", "It closed."))
    assert status_line(show.snapshot(dropped_messages=1200)).plain == (
        "Chat ok, last message 7 s ago | Game lost | 1,200 messages dropped | 0 cheer, 1 jeer, F +0.33 | "
        "round 1, lead +0 for -40"
    )


def test_the_desk_pauses_pins_tunes_and_resets(show):
    desk = Desk(show, Feed(), fight=None)
    chat(show, ann="!cheer")
    orders = [
        desk.pause,
        lambda: desk.pin("jeer", 80),
        desk.resume,
        lambda: desk.tune(window=10, quorum=4, gain=2),
        desk.reset,
    ]
    assert [order() or show.f() for order in orders] == [0, 0.8, -1 / 3, -0.5, 0]


def test_only_a_rehearsal_takes_votes_from_the_page(show):
    with pytest.raises(ValueError, match="Only a rehearsal"):
        Desk(show, Feed(), fight=None).say("!jeer")
    Desk(show, RehearsalFeed(RehearsalCrowd(VoteWords(), seed=1)), fight=None).say("!jeer")
    assert show.f() == 1 / 3
