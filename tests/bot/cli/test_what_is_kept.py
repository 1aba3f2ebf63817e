"""Real shows against the Twitch stand-in: nothing leaks, and nothing that was earned is lost."""

import asyncio
import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bot.records.journal.files import all_journals
from tests.bot.records.names.test_desk import RUDE
from tests.bot.records.standings.nights import files_with, let_a_day_pass, points
from tests.browser import in_browser
from tests.running_show import RunningShow, rounds_played, until
from tests.standins.twitch import TwitchStandIn
from tests.standins.twitch_frames import user_id

QUICK = ("--agent", "random", "--opponent", "random", "--round-seconds", 1, "--first-to", 99)
UNWANTED = ("forgetful_fran", "banned_bart", "hidden_hana", RUDE.lower())


async def everything_on_air(show, page, seconds):
    """The text of each page, every message that they are sent, and /state.json."""
    seen = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: seen.append(data)))
    await page.goto(show.url)  # it holds the other two
    ends = (await show.state())["time"] + seconds
    while (state := await show.state())["time"] < ends:
        seen += [json.dumps(state), *[await frame.content() for frame in page.frames]]
        await asyncio.sleep(0.2)
    await page.goto("about:blank")
    return "".join(seen).lower()


@in_browser
async def test_after_two_nights_nothing_names_the_forgotten_banned_hidden_or_filtered(
    home, page, crowdfight, monkeypatch
):
    async def vote_for_a_round(show, logins):
        await twitch.listening()
        for login in logins:
            await twitch.chat(login, "!cheer")
            await twitch.chat(login, "!rank")
        await show.state(lambda now: now["cheers"] == len(logins))
        await twitch.chat("mod", "!fight start", moderator=True)
        await show.state(lambda now: rounds_played(now) and now["standings"]["tonight"])

    await page.route("**/static/arena/main.js", lambda route: route.fulfill(content_type="text/javascript"))
    live, on_air = ("live", "streamer", *QUICK, "--wait", "--break-seconds", 1), []
    async with TwitchStandIn() as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        async with RunningShow(*live) as show:
            await vote_for_a_round(show, ("plain_pia", *UNWANTED))
            second = await asyncio.to_thread(crowdfight, *live, "--port", 0)
            assert (second.status, "is running already" in second.err) == (1, True)
            await show.interrupt()
        await asyncio.to_thread(crowdfight, "report")
        await asyncio.to_thread(crowdfight, "replay", all_journals()[0], *QUICK, "--speed", "max")
        assert len(files_with(home, UNWANTED[0])) == 4
        let_a_day_pass()
        async with RunningShow(*live) as show:
            await vote_for_a_round(show, ("plain_pia", UNWANTED[0], UNWANTED[3]))
            await twitch.ban(UNWANTED[1])
            await twitch.chat("mod", f"!fight hide {UNWANTED[2]}", moderator=True)
            await twitch.chat(UNWANTED[0], "!forgetme")
            await twitch.notice(UNWANTED[3], "raid", amount=9)
            await twitch.notice(UNWANTED[2], "sub")
            await show.state(lambda now: (now["standings"]["callout"] or {}).get("kind") == "forgotten")
            await until(lambda: not files_with(home, UNWANTED[0], user_id(UNWANTED[0])), 20)
            on_air.append(await everything_on_air(show, page, 4))
            await show.interrupt()
    for journal in all_journals("live"):
        async with RunningShow("replay", journal, *QUICK, "--break-seconds", 1) as show:
            await show.state(lambda now: now["voters"])
            on_air.append(json.dumps(await show.state()).lower())
            await show.exit_status()
    for journal in all_journals():
        report = await asyncio.to_thread(crowdfight, "report", journal)
        on_air.append(Path(report.out.strip()).read_text(encoding="utf-8").lower())
    on_air.append(crowdfight("standings").out.lower())
    assert [re.findall("|".join(UNWANTED), each) for each in on_air] == [[]] * len(on_air)
    assert all("plain_pia" in each for each in on_air)
    assert files_with(home, UNWANTED[0], user_id(UNWANTED[0])) == []


def points_by_the_manual(journal):
    """For viewers who each stay with one side."""
    earned, votes, bell = Counter(), {}, 0
    for line in map(json.loads, journal.read_text(encoding="utf-8").splitlines()[1:]):
        if line["type"] in ("start", "new_count", "reset"):
            votes = {}
        elif line["type"] == "round":
            bell = line["time"] + line["delay"] + 2
        elif line["type"] == "vote":
            votes.setdefault(line["name"], (line["side"], line["time"]))
        for name, (side, since) in votes.items() if line["type"] == "result" else ():
            earned[name] += 10 if since > bell else 22 if side == line["winning_side"] else 20
    return earned


@pytest.mark.parametrize("kills", [4, 50])
@pytest.mark.timeout(900)
async def test_kills_at_any_moment_leave_exactly_the_points_of_the_rounds_that_were_played(
    monkeypatch, kills
):
    async def keep_voting():
        while True:
            viewer = chance.randrange(5)
            await twitch.chat(f"viewer{viewer}", "!cheer" if viewer < 3 else "!jeer")
            await asyncio.sleep(0.05)

    def results():
        return sum(path.read_bytes().count(b'"result"') for path in all_journals())

    chance, moments = Random(1), Random(2)
    words = ("live", "streamer", "--agent", "rsfai", "--playouts", 10, *QUICK[2:], "--round-seconds", 2)
    async with TwitchStandIn() as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        voting = asyncio.create_task(keep_voting())
        for kill in range(kills):
            before = results()
            async with RunningShow(*words, "--break-seconds", 0.1, "--no-hype") as show:
                if kill % 4:
                    await until(lambda before=before: results() > before)
                await asyncio.sleep(moments.uniform(0, 0.3 if kill % 4 else 4))
                show.process.kill()
        voting.cancel()
    (journal,) = all_journals()
    assert results() >= kills * 3 // 4
    assert points() == points_by_the_manual(journal)
