import re

import pytest
from playwright.async_api import expect

from bot.crowd.events import Pause, Pin, Reset, Resume
from bot.crowd.requests import HideName, HoldFight, NewScore, Skip, StartFight
from bot.show.commands import ChooseCrowd, ChooseFormat, ChooseOpponent, HoldKeys, NewSeason, Say, Tune
from common.model import Health
from overlays.snapshot import StageState
from tests.browser import also_in_old_chromium, browser_fixture, in_browser
from tests.overlays.snapshots import sheet, snapshot
from tests.running_show import RunningShow, until

pytestmark = [in_browser, also_in_old_chromium]

HUMAN = snapshot(keyboard=True, kind="rehearsal")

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


@browser_fixture
async def without_arena(page):
    """Drawing the fight takes most of a core where there is no graphics card."""
    await page.route("**/static/arena/main.js", lambda route: route.fulfill(content_type="text/javascript"))


@pytest.fixture
def keys_sent(controls):
    async def wait(*expected):
        await until(lambda: len(controls.commands) >= len(expected))
        assert controls.commands == [HoldKeys(0, keys) for keys in expected]

    return wait


async def test_it_shows_the_picture_the_health_and_the_addresses(bot, page, visit):
    bot.snapshot = snapshot(health={"chat": Health("ok"), "obs": Health("lost", "OBS is <b>closed")})
    await page.set_viewport_size({"width": 1100, "height": 600})
    await visit("/")
    await expect(page.locator("#health li")).to_have_text(["Chat OK", "OBS lost" + "OBS is <b>closed"])
    await expect(page.frame_locator("[title='The overlay']").locator(".share.left b")).to_have_text("75%")
    await expect(page.frame_locator("[title='The arena']").locator(".live canvas")).to_be_visible()
    await expect(page.get_by_label("The overlay's address")).to_have_value(f"{bot.url}/overlay")
    await expect(page.locator("#rehearsal")).to_be_hidden()
    assert not bot.server.overlay_connected


@pytest.mark.usefixtures("without_arena")
async def test_every_control_reaches_the_show(bot, page, visit, controls):
    bot.snapshot = snapshot(kind="rehearsal", for_researchers=True)
    await visit("/")
    for name in ("Pause", "Open", "Reset", "Raid", "60 s"):
        await page.get_by_role("button", name=name).click()
    await page.locator("#pins [value=jeer]").click()
    await page.get_by_label("Gain").fill("1.5")
    await page.keyboard.press("Enter")
    await page.get_by_label("Opponent").select_option("human")
    await page.locator("#quick-votes button").first.click()
    await page.get_by_label("Chat message").fill("!jeer boo")
    await page.keyboard.press("Enter")
    await until(lambda: len(controls.commands) == 10)
    assert controls.commands == [
        Pause(0),
        Resume(0),
        Reset(0),
        ChooseCrowd(0, "raid"),
        Tune(0, window=60, quorum=3, gain=1),
        Pin(0, "jeer", 50),
        Tune(0, window=30, quorum=3, gain=1.5),
        ChooseOpponent(0, "human"),
        Say(0, "!cheer"),
        Say(0, "!jeer boo"),
    ]


@pytest.mark.usefixtures("without_arena")
async def test_a_refused_opponent_is_explained_beside_the_menu_which_goes_back(bot, page, visit):
    bot.snapshot = snapshot(next_opponent="human")
    await visit("/")
    await expect(page.get_by_label("Opponent")).to_have_value("human")
    bot.snapshot = snapshot(refusal="human cannot be the <b>opponent")
    await expect(page.locator("#opponent-refusal")).to_have_text("human cannot be the <b>opponent")
    await expect(page.get_by_label("Opponent")).to_have_value("mctsai")


@pytest.mark.usefixtures("without_arena")
async def test_a_refused_change_is_explained_and_undone(bot, page, visit):
    bot.snapshot = snapshot(for_researchers=True)
    await visit("/")
    await page.get_by_label("Window").fill("0")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alert", include_hidden=True)).to_have_text(
        "Check the window. Input should be greater than 0."
    )
    await expect(page.get_by_label("Window")).to_have_value("30")


@pytest.mark.usefixtures("without_arena")
async def test_taps_are_sent_typing_is_not_and_losing_focus_releases(bot, page, visit, keys_sent):
    bot.snapshot = HUMAN
    bot.server.publish_sheets((sheet(), sheet()))
    await visit("/")
    await expect(page.locator("#moves tr", has_text="Ultimate")).to_contain_text("↓ ↘ → C")
    await page.get_by_label("Chat message").press_sequentially("wasd")
    await page.locator("#picture").click()
    await page.keyboard.press("z")
    await page.keyboard.down("ArrowDown")
    await page.keyboard.down("d")
    await page.evaluate("dispatchEvent(new Event('blur'))")
    await keys_sent("A", "", "D", "DR", "")


@pytest.mark.usefixtures("without_arena")
async def test_a_gamepads_stick_and_buttons_are_keys(bot, page, visit, keys_sent):
    bot.snapshot = HUMAN
    await visit("/")
    pad = {"axes": [-0.9, 0.2], "buttons": [{"pressed": False}, {"pressed": True}]}
    await page.evaluate("(pad) => { navigator.getGamepads = () => [null, pad]; }", pad)
    await keys_sent("BL")
    await page.evaluate("() => { navigator.getGamepads = () => []; }")
    await keys_sent("BL", "")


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


@pytest.mark.usefixtures("without_arena")
async def test_the_show_and_the_standings_are_run_from_the_page(bot, page, visit, controls):
    bot.snapshot = snapshot(stage=StageState("lobby", hold="order"))
    page.on("dialog", lambda dialog: dialog.accept())
    await visit("/")
    await page.get_by_label("A viewer's name").fill("troll")
    for name in ("Hide", "Start", "Hold", "Skip", "New score", "Round", "New season"):
        await page.get_by_role("button", name=name, exact=True).click()
    await page.get_by_label("Kind of show").select_option(label="Tournament")
    await until(lambda: len(controls.commands) == 8)
    assert controls.commands == [
        HideName(0, "troll"),
        *(order(0) for order in (StartFight, HoldFight, Skip, NewScore)),
        Tune(0, "round", 3, 1),
        NewSeason(0),
        ChooseFormat(0, 2, tournament=True),
    ]


@pytest.mark.usefixtures("without_arena")
@pytest.mark.parametrize("path", ["/", "/overlay"])
async def test_the_papers_words_show_only_in_the_researchers_view(bot, page, visit, path):
    jargon = re.compile(r"\b(F|aims?|quorum|gain|gbeai|giving up)\b", re.IGNORECASE)
    for asked in (False, True):
        bot.snapshot = snapshot(f=0.9, agents=("natural", "gbeai"), for_researchers=asked)
        await visit(path)
        assert bool(jargon.search(await page.inner_text("body"))) == asked
