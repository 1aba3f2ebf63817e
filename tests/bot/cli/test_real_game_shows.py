"""Live shows in the real FightingICE, in real time."""

import asyncio

import pytest

from agents.games.fightingice.installation import has_display
from bot.formats.calls import BEATEN_BY
from tests.agents.games.fightingice.test_real_games import home_of
from tests.running_show import RunningShow
from tests.standins.twitch import TwitchStandIn


@pytest.fixture(params=[4, 7])
async def live(request, monkeypatch):
    folder = home_of(request.param)
    if not has_display():
        pytest.skip("needs a display")
    async with TwitchStandIn() as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        yield twitch, ("live", twitch.channel, "--game-dir", folder, "--delay", 0, "--seed", 1)


async def test_a_duel_runs_from_the_lobby_to_the_champion_whom_chat_backs(live):
    twitch, words = live
    async with RunningShow(*words, "--hp", 120, "--first-to", 1) as show:
        await twitch.listening()
        for viewer in ("ann", "bo", "cy"):
            await twitch.chat(viewer, "!jeer")
        now = await show.state(lambda now: now["stage"]["name"] == "champion")
        assert (now["verdict"]["winner"], now["verdict"]["jeers"]) == ("opponent", 3)


@pytest.mark.timeout(600)
async def test_a_viewers_fighter_knocks_the_first_boss_out_as_the_calls_say(live):
    twitch, words = live
    async with RunningShow(*words, "--show", "ladder") as show:
        await twitch.listening()
        await twitch.chat("ann", "!join witch")
        while not (now := await show.state())["verdict"]:
            if now["call"]:
                await twitch.chat("ann", f"!{BEATEN_BY[now['call']['hint']]}")
            await asyncio.sleep(1)
        assert (now["exchange"]["verdict"], now["ladder"]["news"]) == ("won", "floor_won")
        assert (now["verdict"]["knockout"], now["cast"]["agent_name"]) == (True, "ann")
