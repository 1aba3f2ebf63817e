import re
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.crowd.events import Pause, Pin, Reset, Resume
from bot.crowd.requests import HoldFight, NewScore, Skip, StartFight
from bot.show.commands import ChooseCrowd, HoldKeys, NewSeason, Say
from common.model import Health, Override, Sound
from overlays.snapshot import StageState
from tests.browser import also_in_old_chromium, in_browser
from tests.overlays.snapshots import corners, frame, player, sheet, snapshot
from tests.running_show import until

pytestmark = in_browser

HUMAN = snapshot(keyboard=True, kind="rehearsal")


@pytest.fixture
def keys_sent(controls):
    async def wait(*expected):
        await until(lambda: len(controls.commands) >= len(expected))
        assert controls.commands == [HoldKeys(0, keys) for keys in expected]

    return wait


@also_in_old_chromium
async def test_it_shows_the_picture_the_health_and_the_addresses(bot, page, visit):
    bot.snapshot = snapshot(health={"chat": Health("ok"), "obs": Health("lost", "OBS is <b>closed")})
    await page.set_viewport_size({"width": 1100, "height": 600})
    await visit("/")
    await expect(page.locator("#health li")).to_have_text(["Chat OK", "OBS lost" + "OBS is <b>closed"])
    await expect(page.frame_locator("[title='The overlay']").locator(".share.left")).to_have_text("75%")
    await expect(page.frame_locator("[title='The arena']").locator(".live canvas")).to_be_visible()
    await expect(page.get_by_label("The overlay's address")).to_have_value(f"{bot.url}/overlay")
    await expect(page.locator("#rehearsal")).to_be_hidden()
    assert bot.server.open_pages == {"control"}


@pytest.mark.usefixtures("without_arena")
@also_in_old_chromium
async def test_every_control_reaches_the_show(bot, page, visit, controls):
    bot.snapshot = snapshot(kind="rehearsal", for_researchers=True)
    await visit("/")
    for name in ("Pause", "Open", "Reset", "Raid", "60 s"):
        await page.get_by_role("button", name=name, exact=True).click()
    await page.locator("#pins [value=jeer]").click()
    await page.locator("aside").get_by_label("Gain").fill("1,5")
    await page.keyboard.press("Enter")
    await page.get_by_label("Opponent", exact=True).select_option("human")
    await page.locator("#quick-votes button").first.click()
    await page.get_by_label("Chat message").fill("!jeer boo")
    await page.keyboard.press("Enter")
    await page.get_by_label("Opponent's character").select_option(label="Kestrel")
    await page.get_by_label("Music").fill("20")
    await page.get_by_role("button", name="Mute").click()
    await until(lambda: len(controls.commands) == 13)
    assert controls.commands == [
        Pause(0),
        Resume(0),
        Reset(0),
        ChooseCrowd(0, "raid"),
        {"window": "60"},
        Pin(0, "jeer", 50),
        {"gain": "1,5"},
        {"opponent": "human"},
        Say(0, "!cheer"),
        Say(0, "!jeer boo"),
        {"opponent_character": "KESTREL"},
        {"music_volume": "20"},
        {"mute": "true"},
    ]


@pytest.mark.usefixtures("without_arena")
async def test_a_show_of_calls_offers_only_the_fighters_character(bot, page, visit):
    await visit("/")
    offered = page.locator("section", has_text="Next round").locator(":is(select, input):visible")
    await expect(offered).to_have_count(6)
    bot.snapshot = snapshot(chosen=replace(snapshot().chosen, is_called=True))
    await expect(offered).to_have_count(2)
    await expect(offered.last).to_have_id("agent-character")


@pytest.mark.usefixtures("without_arena")
async def test_a_refused_opponent_is_explained_beside_the_menu_which_goes_back(bot, page, visit):
    await visit("/")
    await page.get_by_label("Opponent", exact=True).select_option("human")
    bot.snapshot = snapshot(refusal="human cannot be the <b>opponent")
    await expect(page.locator("#opponent-refusal")).to_have_text("human cannot be the <b>opponent")
    await expect(page.get_by_label("Opponent", exact=True)).to_have_value("mctsai")


@pytest.mark.usefixtures("without_arena")
@also_in_old_chromium
async def test_the_pins_slider_and_the_volumes_show_what_is_in_force(bot, page, visit):
    await visit("/")
    bot.snapshot = snapshot(override=Override("jeer", 80), sound=Sound(10, 20, 30, muted=True))
    for label, value in {"Strength of the pin": "80", "Effects": "10", "Crowd": "20", "Music": "30"}.items():
        await expect(page.locator("aside").get_by_label(label)).to_have_value(value)
    await expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")


@pytest.mark.usefixtures("without_arena")
@pytest.mark.parametrize("clicked", ["[name=gain]", "[name=music]", "#agent", "[name=text]"])
async def test_a_focused_control_leaves_the_fights_keys_alone(bot, page, visit, keys_sent, clicked):
    bot.snapshot = replace(HUMAN, for_researchers=True)
    await visit("/")
    await page.locator(clicked).focus()
    await page.keyboard.press("ArrowDown")
    await page.locator("h1").click()
    await page.keyboard.press("z")
    await keys_sent("D", "", "A", "")


@pytest.mark.usefixtures("without_arena")
async def test_the_move_list_is_there_in_the_lobby_and_turns_with_the_fighter(bot, page, visit):
    agent, person = corners()
    cast = (agent, replace(person, fighter=replace(person.fighter, player="human")))
    bot.snapshot = snapshot(stage=StageState("lobby"), corners=cast)
    bot.server.publish_sheets((sheet(), sheet("JINX")))
    await visit("/")
    ultimate = page.locator("#moves tr", has_text="Ninth Life")
    await expect(ultimate).to_contain_text("↓ ↙ ← C")
    await expect(ultimate).to_be_visible()
    bot.snapshot = replace(HUMAN, corners=cast)
    bot.server.publish_frame(frame(100, player(700), player(200)))
    await expect(ultimate).to_contain_text("↓ ↘ → C")


@pytest.mark.usefixtures("without_arena")
async def test_taps_are_sent_typing_is_not_and_losing_focus_releases(bot, page, visit, keys_sent):
    bot.snapshot = HUMAN
    await visit("/")
    await page.get_by_label("Chat message").press_sequentially("wasd")
    await page.locator("#picture").click()
    await page.keyboard.press("z")
    await page.keyboard.down("ArrowDown")
    await page.keyboard.down("d")
    await page.evaluate("dispatchEvent(new Event('blur'))")
    await keys_sent("A", "", "D", "DR", "")


@pytest.mark.usefixtures("without_arena")
async def test_a_gamepads_stick_and_buttons_are_keys_for_as_long_as_the_page_is_visible(
    bot, page, visit, keys_sent
):
    bot.snapshot = HUMAN
    await visit("/")
    pad = {"axes": [-0.9, 0.2], "buttons": [{"pressed": False}, {"pressed": True}]}
    await expect(page.locator("#unfocused")).to_be_hidden()
    await page.evaluate("() => { document.hasFocus = () => false; }")  # as after a click in OBS
    await expect(page.locator("#unfocused")).to_be_visible()
    await page.evaluate("(pad) => { navigator.getGamepads = () => [null, pad]; }", pad)
    await keys_sent("BL")
    await page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    await keys_sent("BL", "")


@pytest.mark.usefixtures("without_arena")
async def test_the_show_and_the_standings_are_run_from_the_page(bot, page, visit, controls):
    bot.snapshot = snapshot(stage=StageState("lobby", hold="order"))
    await page.add_init_script("confirm = () => true")
    await visit("/")
    for name in ("Start", "Hold", "Skip", "New score", "Round", "New season"):
        await page.get_by_role("button", name=name, exact=True).click()
    await page.get_by_label("Kind of show").select_option(label="A tournament")
    await until(lambda: len(controls.commands) == 7)
    assert controls.commands == [
        *(order(0) for order in (StartFight, HoldFight, Skip, NewScore)),
        {"window": "round"},
        NewSeason(0),
        {"show": "tournament"},
    ]


@pytest.mark.usefixtures("without_arena")
@pytest.mark.parametrize("path", ["/", "/overlay"])
async def test_the_papers_words_show_only_in_the_researchers_view(bot, page, visit, path):
    jargon = re.compile(r"\b(F|aims?|quorum|gain|gbeai|giving up)\b", re.IGNORECASE)
    for asked in (False, True):
        bot.snapshot = snapshot(f=0.9, for_researchers=asked)
        await visit(path)
        assert bool(jargon.search(await page.inner_text("body"))) == asked


@pytest.mark.usefixtures("without_arena")
async def test_arrowing_through_a_menu_applies_only_the_final_choice(page, visit, controls):
    await visit("/")
    await page.get_by_label("Opponent", exact=True).focus()
    for key in ("ArrowDown", "ArrowDown", "Tab"):
        await page.keyboard.press(key, delay=50)
    await page.get_by_role("button", name="Skip").click()
    await until(lambda: Skip(0) in controls.commands)
    assert controls.commands == [{"opponent": "human"}, Skip(0)]
