import errno
import json
import os
import shutil
import stat
import sys
from pathlib import Path

import pytest

from bot.app.desktop import shows
from bot.app.desktop.form import describe_form, in_page_words
from bot.app.desktop.preferences import Preferences
from bot.settings.accounts import ObsSettings
from bot.settings.loading import GivenSettings
from bot.settings.show import ShowSettings
from common.errors import UserError
from tests.stored import FORMATS

FIXTURE = FORMATS / "settings-1.json"


def opened(flags=None, environment=None, env_file=None):
    return Preferences(GivenSettings(flags or {}, environment or {}, env_file or {}))


def save(preferences, **changes):
    values, _ = preferences.changed(changes)
    preferences.file.save(values)


@pytest.fixture
def file(home):
    home.mkdir()
    return Path(shutil.copy(FIXTURE, home / "settings.json"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_the_first_format_opens(file, encoding):
    file.write_text(file.read_text(), encoding=encoding)
    preferences = opened()
    config = shows.live(preferences.in_force)
    assert (config.channel, config.is_tournament, config.schedule.agent_name) == ("streamer", True, "Zoë")
    assert preferences.load(ObsSettings).obs_password.get_secret_value() == "example-password"


@pytest.mark.parametrize(
    ("given", "place"),
    [
        ({"flags": {"agent_name": "Bo"}}, "--agent-name"),
        ({"environment": {"CROWDFIGHT_AGENT_NAME": "Bo"}}, "CROWDFIGHT_AGENT_NAME in the environment"),
        ({"env_file": {"CROWDFIGHT_AGENT_NAME": "Bo"}}, "CROWDFIGHT_AGENT_NAME in .env"),
    ],
)
def test_what_is_given_wins_and_the_form_says_so(file, given, place):
    preferences = opened(**given)
    field = next(each for each in describe_form(preferences) if each["name"] == "agent_name")
    assert (field["value"], field["fixed_by"]) == ("Bo", place)
    with pytest.raises(UserError, match="which wins"):
        save(preferences, agent_name="Cy")
    save(preferences, first_to="3")
    assert opened().load(ShowSettings).agent_name == "Zoë"


def test_the_form_has_every_setting_of_a_show_and_no_secret(file):
    form = describe_form(opened())
    assert {field["name"] for field in form} >= {option.name for option in ShowSettings.options()}
    assert "example-password" not in json.dumps(form)


@pytest.mark.parametrize(
    "text",
    [
        "",
        FIXTURE.read_text()[:60],
        "[]",
        "[" * 50_000,
        '{"format": "other/1", "settings": {}}',
        '{"format": "crowdfight-settings/1", "settings": {"hp": 3}}',
        '{"format": "crowdfight-settings/1", "settings": {"hp": "many"}}',
    ],
    ids=range(7),
)
def test_a_damaged_file_is_set_aside_whole(file, text):
    file.write_text(text)
    preferences = opened()
    save(preferences, first_to="3")
    (aside,) = file.parent.glob("settings-damaged-*")
    assert aside.read_text() == text
    assert str(aside) in preferences.file.trouble


def test_a_later_releases_file_is_left_alone_and_its_new_settings_are_kept(file):
    file.write_text(FIXTURE.read_text().replace('"show"', '"new_thing"'))
    save(opened(), first_to="3")
    assert "new_thing" in file.read_text()
    file.write_text(newer := FIXTURE.read_text().replace("settings/1", "settings/2"))
    with pytest.raises(UserError, match="Upgrade crowdfight"):
        save(opened(), first_to="3")
    assert file.read_text() == newer


def test_a_full_disk_loses_nothing(file, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    preferences = opened()
    with pytest.raises(UserError, match=r"No space left.*Free some space"):
        save(preferences, first_to="3")
    assert (file.read_bytes(), preferences.load(ShowSettings).first_to) == (FIXTURE.read_bytes(), 2)


@pytest.mark.skipif(sys.platform == "win32", reason="there the user's folder is private")
def test_only_its_owner_can_read_the_file(home):
    save(opened(), obs_password="secret")
    assert stat.S_IMODE((home / "settings.json").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("duel", (False, "natural", False)),
        ("tournament", (True, "natural", False)),
        ("yourself", (False, "human", False)),
        ("brb", (True, "natural", True)),
    ],
)
def test_each_kind_of_show_is_what_it_says_whatever_was_chosen_before(kind, expected):
    preferences = opened()
    save(preferences, channel="streamer", opponent="random", tournament="true")
    save(preferences, show=kind)
    live, rehearsal = shows.live(preferences.in_force), shows.rehearsal(preferences.in_force)
    assert (live.is_tournament, live.schedule.first_players["opponent"], live.needs_air) == expected
    assert (rehearsal.is_tournament, rehearsal.needs_air) == (live.is_tournament, False)


@pytest.mark.parametrize(("given", "program"), [({}, "Rook"), ({"opponent_name": "Brute"}, "Brute")])
def test_a_streamer_and_the_computer_keep_their_names_through_every_kind_of_show(given, program):
    preferences = opened()
    save(preferences, person_name="Ana", **given)
    for kind, name in [("yourself", "Ana"), ("brb", program), ("duel", program), ("yourself", "Ana")]:
        save(preferences, show=kind)
        config = shows.rehearsal(preferences.in_force)
        assert [corner.name for corner in config.first_round.corners] == ["Nova", name]
        assert config.schedule.name_of_person == "Ana"


@pytest.mark.parametrize(("chosen", "names"), [("JINX", ["Jinx", "Rook"]), ("ROOK", ["Rook", "Vesper"])])
def test_choosing_one_fighter_makes_no_mirror_match(chosen, names):
    preferences = opened()
    save(preferences, character=chosen)
    assert [corner.name for corner in shows.rehearsal(preferences.in_force).first_round.corners] == names


def test_the_page_cannot_send_the_login_elsewhere():
    with pytest.raises(UserError, match="not a setting"):
        save(opened(), twitch_url="http://127.0.0.1:1")


def test_a_message_names_the_pages_field_and_leaves_what_was_typed():
    assert in_page_words("--first-to is '--hp', but") == "“Wins for a match” is '--hp', but"
