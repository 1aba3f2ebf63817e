"""Whole shows in real time, as separate processes."""

import csv
import json
import socket
from contextlib import AsyncExitStack

import pytest

from agents.traces.reading import read_trace
from bot.records.journal.entries import DatedSecond
from bot.records.journal.files import latest_journal
from bot.records.journal.lines import read_journal
from common.model import PlayedRound
from tests.running_show import RunningShow, has_ended, rounds_played, until
from tests.standins.obs import PASSWORD, ObsStandIn
from tests.standins.twitch import TwitchStandIn

LIGHT = ("--agent", "rsfai", "--playouts", 10, "--opponent", "random")
SHORT_ROUNDS = ("--round-seconds", 1, "--break-seconds", 0.1)


@pytest.fixture
async def twitch(monkeypatch):
    async with TwitchStandIn(channel="streamer") as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        yield twitch


async def test_the_demo_fights_before_a_simulated_crowd_and_ctrl_c_leaves_nothing_behind():
    async with RunningShow("demo", "--no-browser") as show:
        state = await show.state(lambda state: state["frames"] > 30 and state["votes"] > 0)
        assert state["source"] == "rehearsal"
        assert state["f"] == pytest.approx(state["nf"] - state["pf"])
        children = show.children()
        assert await show.interrupt() == 0
        await until(lambda: all(map(has_ended, children)))
        assert "crowdfight report" in show.out
        assert "Traceback" not in show.err


@pytest.mark.parametrize("logged_in", [False, True])
async def test_a_live_vote_reaches_the_agent_and_the_journal_gives_the_same_f_again(
    twitch, crowdfight, tmp_path, logged_in
):
    if logged_in:
        twitch.save_login()
    async with RunningShow("live", "#Streamer", *LIGHT, "--record", "rounds", "--quorum", 4) as show:
        await twitch.listening()
        for viewer, text in [("ann", "!cheer"), ("bo", "!cheer secret words"), ("cy", "!jeer")]:
            await twitch.chat(viewer, text)
        voted = await show.state(lambda state: state["votes"] == 3 and state["frames"])
        assert (voted["f"], voted["target_lead"], voted["health"]["chat"]["state"]) == (-0.25, 30, "ok")
        await show.state(
            lambda state: state["time"] > voted["time"] + 1 and state["frames"] > voted["frames"] + 30
        )
        await twitch.ban("cy")
        await twitch.chat("mod", "!fight pin jeer 50", moderator=True)
        pinned = await show.state(lambda state: state["override"])
        assert (pinned["f"], pinned["jeers"]) == (0.5, 0)
        await show.state(
            lambda state: state["time"] > pinned["time"] + 1.1 and state["frames"] > pinned["frames"] + 30
        )
        await show.interrupt()

    assert {-0.25, 0.5} <= {
        frame["f"] for frame in read_trace(tmp_path / "rounds" / "round-0001.jsonl.gz")[1]
    }
    journal = latest_journal()
    noted = {
        entry.time: round(entry.f, 4) for entry in read_journal(journal) if isinstance(entry, DatedSecond)
    }
    again = {
        int(row["time"]): float(row["f"])
        for row in csv.DictReader(crowdfight("rates", journal).out.splitlines())
    }
    assert {-0.25, 0.5} <= set(noted.values())
    assert noted.items() <= again.items()
    assert "secret" not in journal.read_text(encoding="utf-8")


async def test_a_killed_fight_is_restarted(twitch):
    async with RunningShow("live", "streamer", *LIGHT, *SHORT_ROUNDS) as show:
        before = await show.state(rounds_played)
        show.fight_process().kill()
        await show.state(lambda state: state["health"]["game"]["state"] == "lost")
        after = await show.state(lambda state: rounds_played(state) > rounds_played(before) + 1)
        assert after["frames"] > before["frames"]


async def test_a_show_ends_after_its_rounds():
    async with RunningShow("demo", "--no-browser", *LIGHT, *SHORT_ROUNDS, "--rounds", 2, "--json") as show:
        assert await show.exit_status() == 0
        assert json.loads(show.out)["frames"] == 120


def test_a_port_in_use_is_refused_with_the_fix(crowdfight):
    with socket.create_server(("127.0.0.1", 0)) as other:
        result = crowdfight("demo", "--no-browser", "--port", other.getsockname()[1])
    assert result.status == 1
    assert "--port" in result.err


def test_a_wrong_player_is_refused_and_leaves_no_journal(crowdfight, home):
    result = crowdfight("demo", "--no-browser", "--no-pages", "--opponent", "mcts")
    assert result.status == 2
    assert "Did you mean mctsai?" in result.err
    assert not list(home.rglob("*.jsonl"))


def test_a_wrong_start_leaves_the_nights_journal_alone(crowdfight):
    crowdfight("demo", "--no-pages", *LIGHT, *SHORT_ROUNDS, "--rounds", 1)
    assert crowdfight("demo", "--no-pages", "--opponent", "mcts").status == 2
    assert any(isinstance(entry, PlayedRound) for entry in read_journal(latest_journal()))


async def test_on_air_only_fights_while_the_scene_shows_and_when_obs_cannot_say(monkeypatch):
    monkeypatch.setenv("CROWDFIGHT_OBS_PASSWORD", PASSWORD)
    async with AsyncExitStack() as stack:
        obs = await stack.enter_async_context(ObsStandIn())
        obs.is_on_air = False
        words = ("--no-browser", *LIGHT, "--break-seconds", 0, "--on-air-only", "--obs", obs.address)
        async with RunningShow("demo", *words) as show:
            waiting = await show.state(lambda state: state["health"]["game"]["state"] == "ok")
            assert (waiting["frames"], waiting["stage"]["hold"]) == (0, "off_air")
            obs.is_on_air = True
            await show.state(lambda state: state["frames"])
            obs.is_on_air = False
            assert not rounds_played(await show.state(lambda state: state["stage"]["name"] == "lobby"))
            await stack.aclose()
            await show.state(lambda state: state["round"]["phase"] == "fight")


def test_on_air_only_without_obs_is_refused_with_the_fix(crowdfight):
    assert "Add --obs" in crowdfight("demo", "--no-pages", "--on-air-only").err
