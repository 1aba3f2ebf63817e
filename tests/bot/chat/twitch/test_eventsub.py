import asyncio

import pytest
from twitchio.authentication.tokens import ManagedHTTPClient

from bot.chat.twitch.connection import Timing
from bot.chat.twitch.tokens import TokenFile
from common.model import Health
from tests.bot.chat.twitch.conftest import watching
from tests.running_show import until
from tests.standins import twitch_frames as frames
from tests.standins.twitch import MESSAGES, TOPICS

pytestmark = pytest.mark.usefixtures("logged_in")

SUBSCRIBE = "/helix/eventsub/subscriptions"
LOGGED_IN = Health("ok", "logged in as streamer")


@pytest.mark.parametrize("same_session", [False, True])
async def test_a_move_to_another_server_loses_nothing_and_leaves_no_socket(twitch, same_session):
    async with watching(twitch) as audience:
        await twitch.move(same_session=same_session)
        for number in range(5):
            await twitch.chat(f"viewer{number}", "!cheer")
        await until(lambda: twitch.connections == 2 and len(twitch.peers) == 1)
        await twitch.chat("late", "!jeer")
        assert await audience.count() == (5, 1)
        assert twitch.connections == 2
    await until(lambda: not twitch.peers)


async def test_counting_goes_on_after_a_move_that_fails(twitch):
    async def move_to_a_broken_server():
        twitch.faults["/ws"] = [500]
        await twitch.move()

    async with watching(twitch) as audience:
        await audience.keeps_counting_through(move_to_a_broken_server)


async def test_counting_goes_on_after_a_refused_resubscription_and_4003(twitch):
    async def refuse_then_close():
        twitch.faults[SUBSCRIBE] = [500]
        await twitch.drop(4000)
        await until(lambda: not twitch.faults[SUBSCRIBE])
        await twitch.drop(4003)

    async with watching(twitch) as audience:
        await audience.keeps_counting_through(refuse_then_close)
        await audience.reaches("ok")
        assert audience.chat.health == LOGGED_IN


@pytest.mark.parametrize("found_out_by", ["validation", "subscription"])
async def test_a_token_that_expires_during_a_reconnect_is_refreshed_and_saved(twitch, found_out_by):
    async def expire_and_close():
        if found_out_by == "validation":
            twitch.accounts.expire()
        else:
            twitch.faults[SUBSCRIBE] = [401]
        await twitch.drop(4000)

    first = TokenFile().load()
    async with watching(twitch) as audience:
        await audience.keeps_counting_through(expire_and_close)
        assert twitch.accounts.refreshes == 1
        assert TokenFile().load().refresh_token != first.refresh_token
        assert twitch.irc_heard == []


@pytest.mark.parametrize(
    ("path", "faults"),
    [
        ("/oauth2/token", [500]),
        ("/oauth2/token", [429]),
        ("/oauth2/token", ["cut"]),
        ("/oauth2/token", ["junk"]),
        ("/oauth2/validate", [None, 500]),  # just after the old refresh token was spent
        ("/helix/users", [401, 401, "junk"]),
    ],
)
async def test_a_passing_fault_does_not_cost_the_login(twitch, path, faults):
    twitch.accounts.expire()
    twitch.faults[path] = list(faults)
    async with watching(twitch) as audience:
        assert audience.chat.health == LOGGED_IN
        assert twitch.faults[path] == []


async def test_refreshing_stops_when_twitch_refuses_the_new_token_too(twitch):
    twitch.faults["/helix/users"] = [401] * 50
    async with watching(twitch, "lost", first_retry=600):
        assert twitch.accounts.refreshes == 1


async def test_tokens_that_another_process_refreshed_are_taken_over(twitch):
    async with watching(twitch, announce=True) as audience:
        twitch.accounts.revoke()
        twitch.save_login()
        audience.chat.say("hello")
        await until(lambda: twitch.sent == ["hello"])


async def test_a_disk_that_takes_no_new_token_does_not_end_the_login(twitch, monkeypatch, caplog):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    twitch.accounts.expire()
    async with watching(twitch) as audience:
        await audience.keeps_counting_through(twitch.drop)
        assert twitch.irc_heard == []
    assert "No space left" in caplog.text


async def test_after_a_revocation_counting_goes_on_anonymously_until_a_new_login(twitch, caplog):
    async with watching(twitch) as audience:
        await audience.keeps_counting_through(twitch.revoke)
        assert audience.chat.health.state == "degraded"
        assert "log in again" in audience.chat.health.detail
        assert "withdrawn" in caplog.text
        twitch.save_login()
        await until(lambda: audience.chat.health == LOGGED_IN)
        await twitch.chat("third", "!jeer")
        assert await audience.count() == (1, 2)


@pytest.mark.parametrize("trouble", ["spent", "forbidden", "damaged"])
async def test_a_login_that_is_no_good_at_the_start_falls_back(twitch, trouble):
    if trouble == "spent":
        twitch.accounts.revoke()
    elif trouble == "forbidden":
        twitch.accounts.lifetime = 60  # so each try rewrites the token file
        twitch.faults[SUBSCRIBE] = [403]
    else:
        TokenFile().path.write_bytes(b"")
    async with watching(twitch, "degraded") as audience:
        await twitch.chat("viewer", "!cheer")
        assert await audience.count() == (1, 0)
        assert audience.chat.health.state == "degraded"


async def test_votes_count_even_if_twitch_will_not_report_removals(twitch, caplog):
    twitch.refused_topics = TOPICS - {MESSAGES}
    async with watching(twitch) as audience:
        await twitch.chat("viewer", "!cheer")
        assert await audience.count() == (1, 0)
    assert "such events will be missed" in caplog.text


@pytest.mark.parametrize(
    ("path", "fault"),
    [
        (SUBSCRIBE, 429),
        (SUBSCRIBE, 503),
        ("/ws", 500),
        ("/ws", "hang"),
        ("/helix/users", "junk"),
        ("/oauth2/validate", 502),
    ],
)
async def test_while_eventsub_refuses_chat_is_read_anonymously_and_then_the_login_is_back(
    twitch, path, fault
):
    twitch.faults[path] = [fault] * 10_000
    async with watching(twitch, "degraded", fallback=0.1, connect=1) as audience:
        await twitch.chat("during", "!cheer")
        assert await audience.count() == (1, 0)
        assert "anonymously" in audience.chat.health.detail
        twitch.faults[path].clear()
        await until(lambda: audience.chat.health == LOGGED_IN and all(peer.session for peer in twitch.peers))
        await twitch.chat("after", "!jeer")
        assert await audience.count() == (1, 1)


async def test_an_eventsub_that_hangs_up_at_once_every_time_is_not_relied_on(twitch):
    async with watching(twitch, fallback=0.2, longest_retry=600, first_retry=0.001) as audience:
        while audience.chat.health.state != "degraded":
            for peer in [peer for peer in twitch.peers if peer.session and peer.topics == TOPICS]:
                peer.transport.abort()
            await asyncio.sleep(0.01)
        await twitch.chat("viewer", "!cheer")
        assert await audience.count() == (1, 0)


@pytest.mark.parametrize(
    "frame",
    ["not json", "{}", frames.notification(MESSAGES, {}), frames.notification("new", {})],
    ids=range(4),
)
async def test_while_its_messages_are_unreadable_chat_is_read_anonymously_and_no_vote_counts_twice(
    twitch, frame
):
    async with watching(twitch) as audience:
        await twitch.raw(frame)
        await audience.reaches("degraded")
        assert audience.chat.health.detail == "Twitch's messages could not be read, so reading anonymously"
        await twitch.chat("viewer", "!cheer")  # through both, and readable again
        await until(lambda: audience.chat.health == LOGGED_IN and len(twitch.peers) == 1)
        assert (await audience.count(), audience.crowd.votes, twitch.connections) == ((1, 0), 1, 2)


def test_the_fallback_comes_within_30_seconds_even_of_a_silence():
    timing = Timing()
    assert timing.silence + timing.fallback + 2 * timing.tick < 25


@pytest.mark.parametrize(
    ("reason", "said"), [("chat_user_banned", "Unban it"), ("version_removed", "ended the")]
)
async def test_a_revocation_is_explained_by_its_reason(twitch, caplog, reason, said):
    async with watching(twitch):
        await twitch.revoke(reason)
        await until(lambda: said in caplog.text)


async def test_if_the_hourly_check_of_the_login_dies_the_connection_is_made_anew(twitch, monkeypatch):
    has_timed_out = asyncio.Event()

    async def check(_):
        await has_timed_out.wait()
        has_timed_out.clear()

    async def time_out():
        has_timed_out.set()

    monkeypatch.setattr(ManagedHTTPClient, "_ManagedHTTPClient__validate_loop", check)
    async with watching(twitch) as audience:
        await audience.keeps_counting_through(time_out)
