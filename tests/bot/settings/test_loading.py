from pathlib import Path

import pytest

from bot.settings.env_file import read_env_file
from bot.settings.loading import Sources
from bot.settings.show import ReplaySettings, ShowSettings
from common.errors import SettingsError


def load(group=ShowSettings, *, environment=(), env_file=(), **flags):
    return Sources(flags, dict(environment), dict(env_file)).load(group)


def test_a_flag_beats_the_environment_which_beats_the_file_which_beats_the_default():
    settings = load(
        window="1",
        environment={"CROWDFIGHT_WINDOW": "2", "CROWDFIGHT_QUORUM": "2"},
        env_file={"CROWDFIGHT_WINDOW": "3", "CROWDFIGHT_QUORUM": "4", "CROWDFIGHT_GAIN": "3"},
    )
    assert (settings.window, settings.quorum, settings.gain, settings.rate) == (1, 2, 3, "viewers")
    assert settings.chosen_tuning() == {"window": 1, "quorum": 2, "gain": 3}


def test_values_are_read_as_people_type_them():
    settings = load(gain="1,5", rate="Time", cheer_words="Pog, W", opponent="JAR:MctsAi", rules="7,1")
    assert (settings.gain, settings.rate, settings.cheer_words) == (1.5, "time", ("Pog", "W"))
    assert (settings.opponent, settings.rules) == ("jar:MctsAi", "7.1")
    assert load(ReplaySettings, from_="1:02:30", to="90.5").from_ == 3750


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"window": "0"}, "--window is '0', but it should be greater than 0."),
        ({"gain": "nan"}, "--gain is 'nan', but it should be a finite number."),
        (
            {"env_file": {"CROWDFIGHT_RATE": "x"}},
            "CROWDFIGHT_RATE in .env is 'x', but it should be 'viewers' or 'time'.",
        ),
        (
            {"environment": {"CROWDFIGHT_CONNECT": "pc"}},
            "CROWDFIGHT_CONNECT in the environment is 'pc', but it should be HOST:PORT",
        ),
    ],
)
def test_a_wrong_value_is_named_with_where_it_was_set(given, message):
    with pytest.raises(SettingsError) as refusal:
        load(**given)
    assert str(refusal.value).startswith(message)


def test_the_password_is_not_in_the_settings_own_description():
    assert "hunter2" not in repr(load(environment={"CROWDFIGHT_OBS_PASSWORD": "hunter2"}))


def test_a_show_defaults_to_knock_outs_and_a_match_to_the_papers_minute():
    show, match = load().plan(in_show=True), load().plan(in_show=False)
    assert (show.start_hp > 0, show.round_frames, show.speed) == (True, 99 * 60, 1)
    assert (match.start_hp, match.round_frames, match.speed) == (0, 3600, None)


ENV = r"""# Mine
CROWDFIGHT_AGENT_NAME = Zoë  # on screen
crowdfight_game_dir="C:\new\ftg"
CROWDFIGHT_OBS_PASSWORD=a$b#${c}
CROWDFIGHT_HP=
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", [".env", ".env.txt"])
def test_the_file_reads_the_same_however_notepad_saved_it(name, encoding):
    Path(name).write_bytes(ENV.replace("\n", "\r\n").encode(encoding))
    assert read_env_file(Path()) == {
        "CROWDFIGHT_AGENT_NAME": "Zoë",
        "CROWDFIGHT_GAME_DIR": "C:\\new\\ftg",
        "CROWDFIGHT_OBS_PASSWORD": "a$b#${c}",
    }


def test_a_broken_line_is_named_and_never_shown(crowdfight):
    Path(".env").write_text("CROWDFIGHT_HP=1\n\nCROWDFIGHT_OBS_PASSWORD hunter2\n")
    result = crowdfight("match")
    assert result.status == 2
    assert "line 3" in result.err
    assert "hunter2" not in result.err


@pytest.mark.parametrize("name", ["CROWDFIGHT_WINDOWS", "CROWDFITE_WINDOW"])
def test_a_misspelt_name_gets_a_suggestion(crowdfight, name):
    Path(".env").write_text(f"{name}=10\nEDITOR=notepad\n")
    warnings = crowdfight("match", "--hp", "none").err
    assert f"{name} in .env is not a setting, so it is ignored. Did you mean CROWDFIGHT_WINDOW?" in warnings
    assert "EDITOR" not in warnings
