"""One real show that reads both stand-ins."""

import asyncio
import json
import time
from collections import Counter

import pytest

from bot.crowd.events import Vote
from bot.records.journal.entries import DatedSecond
from bot.records.journal.files import latest_journal
from bot.records.journal.lines import read_journal
from tests.running_show import RunningShow, rounds_played
from tests.standins.twitch import TwitchStandIn
from tests.standins.twitch_frames import user_id
from tests.standins.youtube import HANDLE, KEY, STREAM, VIDEO, YouTubeStandIn

LIGHT = ("--agent", "random", "--opponent", "random")


@pytest.fixture
async def youtube(monkeypatch):
    async with YouTubeStandIn() as standin:
        monkeypatch.setenv("CROWDFIGHT_YOUTUBE_URL", standin.url)
        monkeypatch.setenv("CROWDFIGHT_YOUTUBE_KEY", KEY)
        yield standin


def curve(crowdfight, journal):
    return [float(row.split(",")[-1]) for row in crowdfight("rates", journal).out.splitlines()[1:]]


async def test_viewers_of_both_count_through_cuts_of_each_and_the_journal_gives_the_same_f(
    youtube, monkeypatch, crowdfight, home
):
    youtube.repeats = 2
    async with TwitchStandIn() as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        async with RunningShow(
            "live", twitch.channel, "--youtube", HANDLE, "--wait", "--verbose", *LIGHT
        ) as show:
            state = await show.state(lambda now: now["health"]["chat"]["state"] == "ok")
            assert "hours of quota left" in state["health"]["youtube"]["detail"]
            for turn, cut in enumerate((youtube.cut, twitch.drop), start=1):
                await twitch.listening()
                for name in (f"ann{turn}", f"bo{turn}"):
                    for _ in range(2):
                        await twitch.chat(name, "!cheer", message_id=f"LCC.{len(youtube.items)}")
                    await youtube.chat(name, "!jeer")
                await show.state(lambda now, turn=turn: now["cheers"] == 2 * turn)
                await (cut() or asyncio.sleep(0))
                await youtube.chat(f"cy{turn}", "!jeer")
            await youtube.ban("ann1")
            await youtube.add(
                "userBannedEvent",
                "mod",
                {"userBannedDetails": {"bannedUserDetails": {"channelId": user_id("bo1")}}},
            )
            await youtube.chat("mod", "!fight start", isChatModerator=True)
            state = await show.state(lambda now: now["stage"]["hold"] != "order")
            assert (state["cheers"], state["jeers"]) == (4, 5)
            assert {"ann2", "ann2 (YT)"} <= {voter["name"] for voter in state["voters"]}

            youtube.refusal = 403, "quotaExceeded"
            youtube.cut()
            state = await show.state(lambda now: now["health"]["youtube"]["state"] == "lost")
            assert "quota is spent" in state["health"]["youtube"]["detail"]
            await twitch.listening()
            await twitch.chat("dee", "!cheer")
            state = await show.state(lambda now: now["cheers"] == 5)
            await show.state(lambda now: now["time"] > state["time"] + 1)
            assert await show.interrupt() == 0

    entries = list(read_journal(journal := latest_journal()))
    votes = [entry for entry in entries if isinstance(entry, Vote)]
    assert (Counter(vote.source for vote in votes), len({vote.voter for vote in votes})) == (
        {"twitch": 5, "youtube": 6},
        11,
    )
    seconds, replayed = (
        [entry for entry in entries if isinstance(entry, DatedSecond)],
        curve(crowdfight, journal),
    )
    assert [replayed[int(second.time)] for second in seconds] == [round(second.f, 4) for second in seconds]
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert KEY not in show.out + show.err + json.dumps(state) + str(stored)


async def test_youtube_alone_earns_points_and_its_names_are_gone_after_thirty_days(
    youtube, monkeypatch, crowdfight, home
):
    async with RunningShow("live", "--youtube", VIDEO, "--round-seconds", 1, "--wait", *LIGHT) as show:
        await youtube.listening()
        await youtube.delete(await youtube.chat("Zebedee", "!jeer"))
        await youtube.chat("Zebedee", "!cheer")
        await youtube.chat("mod", "!fight start", isChatOwner=True)
        await show.state(lambda now: rounds_played(now) and now["standings"]["tonight"])
        await show.interrupt()
    assert youtube.calls(STREAM)
    journal = latest_journal()
    before, written = curve(crowdfight, journal), journal.stat().st_mtime
    journal.with_suffix(".html").write_text("Zebedee")

    def names_after(days):
        monkeypatch.setattr(time, "time", lambda: written + days * 86_400)
        listed = crowdfight("standings").out
        return "Zebedee (YT)" in listed, sum(b"Zebedee" in path.read_bytes() for path in home.rglob("*.*"))

    assert [names_after(29), names_after(31), names_after(32)] == [(True, 3), (False, 0), (False, 0)]
    assert (curve(crowdfight, journal), journal.stat().st_mtime) == (before, written)


def test_a_show_needs_one_chat_and_youtube_needs_a_key(crowdfight):
    assert "Name a Twitch CHANNEL" in crowdfight("live").err
    assert "CROWDFIGHT_YOUTUBE_KEY" in crowdfight("live", "--youtube", VIDEO).err
    assert KEY not in crowdfight("live", "--youtube-key", KEY).err
