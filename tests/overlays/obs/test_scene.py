import pytest

from overlays.obs.client import Obs, ObsError
from overlays.obs.parts import Part
from overlays.obs.scene import ARENA, OVERLAY, SCENE, set_up
from tests.overlays.obs.conftest import PAGES
from tests.standins.obs import PASSWORD


def install(standin, pages=PAGES, *, arena=True):
    with Obs(standin.address, PASSWORD, timeout=30) as obs:
        return set_up(obs, pages, arena=arena)


def test_the_pages_become_browser_sources_that_fill_the_canvas(standin):
    install(standin)
    assert standin.scenes == {"Scene": [SCENE], SCENE: [ARENA, OVERLAY]}
    assert standin.inputs[ARENA] == (
        "browser_source",
        {"url": f"{PAGES}/arena", "width": 1920, "height": 1080, "fps": 60},
    )
    assert standin.settings(OVERLAY)["url"] == f"{PAGES}/overlay"
    placed = standin.transforms[OVERLAY]
    assert (placed["positionX"], placed["positionY"], 1920 * placed["scaleX"]) == (0, 0, 1280)


def test_a_second_run_only_reads(standin):
    install(standin)
    standin.scenes["Scene"].clear()  # the streamer's choice
    standin.requests.clear()
    assert install(standin).changes == ()
    assert all(request.startswith("Get") for request in standin.requests)


def test_the_overlays_sound_goes_to_the_mixer_unless_the_streamer_has_unticked_that(standin):
    install(standin)
    assert standin.settings(OVERLAY).pop("reroute_audio") is True  # now as the first release left it
    assert install(standin).changes == (f"Sent the sound of {OVERLAY!r} to the Audio Mixer.",)
    assert standin.settings(OVERLAY)["reroute_audio"] is True
    standin.settings(OVERLAY)["reroute_audio"] = False
    assert install(standin).changes == ()


def test_a_real_game_gets_no_arena_and_a_later_arena_goes_behind_the_overlay(standin):
    install(standin, arena=False)
    assert standin.scenes[SCENE] == [OVERLAY]
    install(standin)
    assert standin.scenes[SCENE] == [ARENA, OVERLAY]


def test_a_source_follows_the_port_but_keeps_what_the_streamer_typed(standin):
    install(standin)
    standin.settings(OVERLAY)["url"] += "?scale=2"
    standin.settings(ARENA)["url"] = "http://game-pc:8765/arena"
    install(standin, "http://127.0.0.1:9000")
    assert standin.settings(OVERLAY)["url"] == "http://127.0.0.1:9000/overlay?scale=2"
    assert standin.settings(ARENA)["url"] == "http://game-pc:8765/arena"


@pytest.mark.parametrize(
    ("listens_on", "local_address", "given"),
    [
        ("0.0.0.0", "192.0.2.7", "http://192.0.2.7:8765"),
        ("::", "2001:db8::7", "http://[2001:db8::7]:8765"),
        ("0.0.0.0", "::1", PAGES),
        ("127.0.0.1", "192.0.2.7", PAGES),
    ],
)
def test_an_obs_elsewhere_gets_an_address_that_it_can_reach(standin, listens_on, local_address, given):
    install(standin, arena=False)
    standin.settings(OVERLAY)["url"] += "?scale=2"
    with Obs(standin.address, PASSWORD, timeout=30) as obs:
        assert obs.local_address == "127.0.0.1"
        obs.local_address = local_address  # only ever written into a source's settings
        set_up(obs, PAGES, arena=True, listens_on=listens_on)
        assert standin.settings(ARENA)["url"] == f"{given}/arena"
        assert standin.settings(OVERLAY)["url"] == f"{given}/overlay?scale=2"
        set_up(obs, PAGES, arena=True, listens_on="127.0.0.1")
        assert standin.settings(ARENA)["url"] == f"{PAGES}/arena"


def test_without_pages_there_is_a_meter_in_the_text_kind_that_obs_prefers(standin):
    assert install(standin, None).browser_sources == ()
    assert {kind for kind, _ in standin.inputs.values()} == {"text_gdiplus_v3", "color_source_v3"}


def test_on_a_mac_the_meter_has_a_font_that_is_there(standin):
    standin.platform = "macos"
    standin.kinds.remove("text_gdiplus_v3")
    install(standin, None)
    assert standin.settings("crowdfight headline")["font"]["face"] == "Helvetica"


def test_an_obs_that_can_show_nothing_is_said_to_be_so(standin):
    standin.kinds = ["image_source"]
    with pytest.raises(ObsError, match="lacks the text or colour sources"):
        install(standin)
    assert standin.scenes == {"Scene": []}


def test_on_an_upright_canvas_the_layout_sits_at_the_bottom():
    placed = Part("corner", "kind", {}, x=1920, y=1080).transform(1080, 1920)
    assert (placed["positionX"], placed["positionY"], placed["scaleY"]) == (1080, 1920, 1080 / 1920)
