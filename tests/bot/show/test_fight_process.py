"""When a fight's process is replaced, and when the show gives up. Real ones die in test_live_shows.py."""

import pytest

from agents.plan import Entrant, FightPlan, RoundResult
from bot.show import fight_process
from bot.show.programme import FramePlayed, Programme, RoundEnded
from bot.show.ringside import ChooseOpponent, Finished
from common.errors import UserError
from overlays.health import Health

FRAME = FramePlayed(0, 0, 0, frames=1, late_frames=0, picture=None)
ROUND = [FRAME, RoundEnded(1, RoundResult(0, 0, 1, knockout=False))]
CRASH = None
REFUSAL = Finished(UserError("The Java AI died."))


@pytest.fixture
def lives(monkeypatch):
    """Runs a show of two rounds, whose processes each send one list of news."""
    monkeypatch.setattr(fight_process, "_RETRY_SECONDS", 0)

    async def run(*scripts, opponent="mctsai"):
        children, heard = [], []

        class Child:
            def __init__(self, programme, f, *, is_watched, is_first):
                self.programme, self.is_first, self.orders = programme, is_first, []
                self.order = self.orders.append
                self._news = iter(scripts[len(children)])
                children.append(self)

            async def receive(self):
                return next(self._news)

            def close(self):
                pass

        monkeypatch.setattr(fight_process, "_Child", Child)
        plan = FightPlan(agent=Entrant("showman"), opponent=Entrant("mctsai"))
        fight = fight_process.FightProcess(Programme(plan=plan, rounds=2, break_seconds=0), is_watched=False)
        fight.choose_opponent(opponent)
        await fight.run(heard.append)
        return children, [news.detail for news in heard if isinstance(news, Health)]

    return run


async def test_a_process_that_only_compiled_makes_way_once_and_that_is_no_outage(lives):
    children, outages = await lives([Finished(only_compiled=True)], [*ROUND, Finished()])
    assert ([child.is_first for child in children], outages) == ([True, False], [])


async def test_once_a_round_has_been_played_no_failure_ends_the_show(lives):
    children, outages = await lives([*ROUND, CRASH], [CRASH], [REFUSAL], [Finished()], opponent="eai")
    assert outages == ["The fight's process ended.", "The fight's process ended.", "The Java AI died."]
    last = children[-1]
    assert (last.programme.first_round, last.programme.rounds, last.orders) == (2, 1, [ChooseOpponent("eai")])


@pytest.mark.parametrize(("script", "cause"), [([CRASH], "first frame"), ([FRAME, REFUSAL], "Java AI died")])
async def test_a_fight_that_has_never_worked_ends_the_show_with_the_cause(lives, script, cause):
    with pytest.raises(UserError, match=cause):
        await lives(script)


async def test_a_crash_after_the_last_round_starts_no_other(lives):
    children, outages = await lives([*ROUND, *ROUND, CRASH])
    assert (len(children), outages) == (1, [])
