"""The pages on a real show."""

import json

import pytest
from playwright.async_api import expect

from tests.browser import in_browser
from tests.running_show import RunningShow, until
from tests.standins.twitch import TwitchStandIn

pytestmark = in_browser

# Notes the newest frame at each key press, and the first frame of the move that P2 then starts.
WATCH_P2 = """() => {
    let newest;
    addEventListener("keydown", () => (window.press = { frame: newest.frame }), true);
    new WebSocket(`ws://${location.host}/ws/arena`).onmessage = (event) => {
        const { kind, data } = JSON.parse(event.data);
        if (kind === "sheets") window.moves = data[1].moves;
        if (kind !== "frame") return;
        newest = data;
        const { action, remaining, control } = data.players[1];
        window.ready = action === "STAND" && control;
        if (!window.press || press.action || action === "STAND") return;
        const started = data.frame - (moves[action].length - 1 - remaining);
        Object.assign(press, { action, lag: started - press.frame });
    };
}"""


@pytest.mark.timeout(600)
async def test_a_match_runs_from_the_lobby_to_the_champion_with_a_restart_in_the_middle(
    page, monkeypatch, crowdfight
):
    await page.set_viewport_size({"width": 640, "height": 360})
    lobby, card = page.locator("#lobby.shown"), page.locator("#verdict.shown")
    words = ("--wait", "--hp", 40, "--round-seconds", 40, "--break-seconds", 4, "--playouts", 100)

    async def win_a_round_for_rook(show):
        await page.goto(f"{show.url}/overlay")
        await twitch.listening()
        await expect(lobby).to_contain_text("Type !jeer or !rook to back Rook")
        await expect(lobby).to_contain_text("Starting soon")
        for viewer in ("ann", "bo", "cy"):
            await twitch.chat(viewer, "!rook")
        await expect(page.locator("#headline")).to_have_text("Chat backs Rook")
        await twitch.chat("mod", "!fight start", moderator=True)
        await expect(lobby).to_contain_text("Fight in", timeout=200_000)
        await expect(card).to_contain_text("Rook wins")
        await expect(card.locator(".tally")).to_have_text(["0", "3"])

    async with TwitchStandIn() as twitch:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        async with RunningShow("live", twitch.channel, *words) as show:
            await win_a_round_for_rook(show)
            await expect(card.locator(".standings li")).to_have_count(3)
            await page.goto("about:blank")
        await until(lambda: not twitch.peers)
        async with RunningShow("live", twitch.channel, *words, "--rounds", 1) as show:
            assert (await show.state())["match"]["wins"] == {"agent": 0, "opponent": 1}
            await win_a_round_for_rook(show)
            await expect(card).to_contain_text("Rook takes the match")
            await expect(card.locator(".wins")).to_have_text(["Nova 0", "2 Rook"])
            await page.goto("about:blank")
            assert await show.exit_status() == 0
    table = json.loads(crowdfight("standings", "--json").out)
    assert [(row["points"], row["rounds"]) for row in table] == [(85, 2)] * 3


@pytest.mark.usefixtures("without_arena")
async def test_in_a_real_show_a_tap_starts_the_right_move_within_three_frames(page):
    """A busy machine delays some taps and the agent interrupts others, so one in many is enough."""
    words = ("demo", "--no-browser", "--opponent", "human", "--agent", "random", "--mode", "time")
    async with RunningShow(*words, "--break-seconds", 1) as show:
        await show.state(lambda state: state["frames"] > 0)
        await page.goto(show.url)
        await expect(page.locator("#play")).to_be_visible()
        await page.evaluate(WATCH_P2)
        presses = []
        while not any(press["action"] == "STAND_B" and 0 < press["lag"] <= 3 for press in presses):
            assert len(presses) < 60, presses
            await page.wait_for_function("() => window.ready")
            await page.keyboard.press("x")
            await page.wait_for_function("() => press.action")
            presses.append(await page.evaluate("press"))
        await page.close()
