"""What goes wrong in a real show's fight, and how the show comes through it."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from tests.running_show import RunningShow, has_ended, rounds_played, until
from tests.standins.twitch import TwitchStandIn

DEMO = ("demo", "--no-browser", "--agent", "random")
SHORT_ROUNDS = ("--round-seconds", 1, "--break-seconds", 0.1)
# The worker imports the program's main module too, and so gets this player.
WITH_A_FAULTY_PLAYER = """
import pathlib, time
from bot.cli import main

class Faulty:
    def __init__(self, seat): pass

    def act(self, observation, f):
        if observation.frame == 40 and pathlib.Path("crash").exists():
            return 1 // 0
        while observation.frame == 40 and pathlib.Path("hang").exists():
            time.sleep(0.05)
        return 0

if __name__ == "__main__":
    main()
else:
    from agents.players.roster import ROSTER
    ROSTER["faulty"] = Faulty
"""


def with_faulty_player(*words):
    Path("faulty.py").write_text(WITH_A_FAULTY_PLAYER)
    return RunningShow(*DEMO, *words, module="faulty")


def game_is(wanted):
    return lambda state: state["health"]["game"]["state"] == wanted


@pytest.mark.parametrize("phase", ["fight", "break"])
async def test_a_suspended_fight_is_replaced_and_holds_up_neither_the_pages_nor_ctrl_c(phase):
    length = ("--round-seconds", 99 if phase == "fight" else 0.5, "--break-seconds", 99)
    async with RunningShow(*DEMO, "--opponent", "human", *length) as show:
        await show.state(lambda state: state["round"]["phase"] == phase)
        (worker := show.fight_process()).suspend()
        socket = await show.session.ws_connect(f"{show.url}/ws/control")
        for keys in ("A", "") * 5000:
            await socket.send_str(f"keys {keys}")
        await show.ask("pause")
        lost = await show.state(lambda state: state["override"] and game_is("lost")(state), seconds=60)
        assert "stopped answering" in lost["health"]["game"]["detail"]
        again = await show.state(game_is("ok"))
        assert (again["round"]["number"], has_ended(worker)) == (1, True)
        assert again["round"]["phase"] == phase
        (worker := show.fight_process()).suspend()
        assert (await show.interrupt(), has_ended(worker)) == (0, True)


async def test_a_second_ctrl_c_does_not_leave_the_show_waiting_for_a_suspended_fight():
    async with RunningShow(*DEMO) as show:
        await show.state(game_is("ok"))
        (worker := show.fight_process()).suspend()
        first = asyncio.create_task(show.interrupt())
        await asyncio.sleep(0.5)
        await asyncio.gather(first, show.interrupt())
        await until(lambda: has_ended(worker))


async def test_a_player_that_never_answers_is_noticed_though_its_process_lives():
    Path("hang").touch()
    async with with_faulty_player("--opponent", "faulty", *SHORT_ROUNDS) as show:
        await show.state(game_is("lost"))
        Path("hang").unlink()
        await show.state(rounds_played)


async def test_an_exception_in_round_1_ends_the_show_with_the_cause_and_no_traceback():
    Path("crash").touch()
    async with with_faulty_player("--opponent", "faulty") as show:
        assert await show.exit_status() == 1
        assert show.err.splitlines()[-1].startswith("crowdfight: The fight crashed (ZeroDivisionError")
        assert "Traceback" not in show.err


async def test_a_later_crash_heals_also_when_the_recordings_folder_has_gone_bad():
    async with with_faulty_player("--opponent", "faulty", *SHORT_ROUNDS, "--record", "rounds") as show:
        await until(lambda: Path("rounds/round-0001.jsonl.gz").exists())
        shutil.rmtree("rounds")
        Path("rounds").write_text("a file in the folder's place")
        Path("crash").touch()
        lost = await show.state(game_is("lost"))
        Path("crash").unlink()
        await show.state(lambda state: rounds_played(state) > rounds_played(lost))
        assert "The fight goes on unrecorded. Cannot record into rounds" in show.err
        Path("rounds").unlink()
        await until(lambda: Path("rounds/round-0001.jsonl.gz").exists())
        assert "Traceback" not in show.err


async def test_an_opponent_who_cannot_play_is_refused_on_the_page_and_the_show_goes_on():
    Path("crash").touch()
    async with with_faulty_player("--opponent", "random", *SHORT_ROUNDS) as show:
        before = await show.state(rounds_played)
        await show.choose(opponent="faulty")
        reason = (await show.state(lambda state: state["cast"]["refusal"]))["cast"]["refusal"]
        assert reason.startswith("That choice cannot fight, so the last one is back. The fight crashed")
        after = await show.state(lambda state: state["round"]["number"] > before["round"]["number"] + 2)
        assert (after["cast"]["opponent"], after["cast"]["refusal"]) == ("random", reason)


async def test_a_killed_show_resumes_and_a_ban_then_reaches_the_report(crowdfight, monkeypatch, home):
    def journal_holds(text):
        return any(text in path.read_text() for path in home.rglob("*.jsonl"))

    async with TwitchStandIn() as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        words = ("live", twitch.channel, "--agent", "random", "--opponent-playouts", 1, *SHORT_ROUNDS)
        async with RunningShow(*words) as show:
            await twitch.listening()
            for viewer in ("troll", "regular"):
                await twitch.chat(viewer, "!cheer")
            await twitch.chat("mod", "!fight pause", moderator=True)
            before = await show.state(lambda state: rounds_played(state) and state["override"])
            await show.choose(window=12, quorum=5, gain=2, opponent="rulebot-1")
            await until(lambda: journal_holds("rulebot-1"))
            children = show.children()
            show.process.kill()
            await until(lambda: all(map(has_ended, children)) and not twitch.peers)
        async with RunningShow(*words, "--gain", 1, "--json") as show:
            after = await show.state()
            assert [after["voting"][key] for key in ("window", "quorum", "gain")] == [12, 5, 1]
            assert (after["override"], after["cast"]["opponent"]) == (before["override"], "rulebot-1")
            assert after["round"]["number"] > 1
            assert "Resumed from before the restart: --opponent rulebot-1" in show.err
            await twitch.listening()
            await twitch.ban("troll")
            await show.state(lambda state: state["removals"])
            await show.interrupt()
    report = Path(crowdfight("report", json.loads(show.out)["journal"]).out.strip()).read_text(
        encoding="utf-8"
    )
    assert ("regular" in report, "troll" in report) == (True, False)
