import gzip
import json
import struct
from pathlib import Path

import pytest

from agents.engine.character_files import load_character
from agents.engine.constants import Action, State
from agents.lab.action_logs import read_action_logs
from agents.lab.game_logs import acts_by_number, players_in
from agents.lab.similarity import compare
from common.errors import UserError

GAME = "TimeMode_Ann_Bob_2020.01.02-03.04.05"
STAND, JUMP, DASH = ("STAND", "STAND"), ("AIR", "JUMP"), ("STAND", "DASH")
ROUNDS = [[STAND, STAND, JUMP, DASH], [STAND, DASH, JUMP]]  # P1's frames, while P2 stands
ACTS = [([STAND, JUMP, DASH], [STAND]), ([STAND, DASH, JUMP], [STAND])]


def json_log(rounds=ROUNDS):
    def frame(number, act):
        sides = {
            side: {"state": state, "action": action} for side, (state, action) in (("P1", act), ("P2", STAND))
        }
        return {"current_frame": number, **sides}

    return json.dumps({"rounds": [[frame(*each) for each in enumerate(acts)] for acts in rounds]})


def dat_log(rounds=ROUNDS, header=(0, 0), start_x=100, step=1):
    def fighter(action, x):
        return struct.pack(">?bBiiiiB", True, 48, Action[action], 0, 0, x, 335, 0)

    records = (
        fighter(action, start_x + step * number) + fighter("STAND", 460)
        for acts in rounds
        for number, (_, action) in enumerate(acts)
    )
    return struct.pack(f">{len(header)}i", *header) + b"".join(records)


def saved(data, name="log"):
    Path(name).write_bytes(data)
    return Path(name)


def acts_in(path):
    return [action_log.acts for action_log in read_action_logs([path])]


FORMS = {
    "json": json_log().encode(),
    "with a BOM": json_log().encode("utf-8-sig"),
    "UTF-16": json_log().encode("utf-16"),
    "gzipped": gzip.compress(json_log().encode()),
    "after an empty round": json_log([[], *ROUNDS]).encode(),
    "unclosed": json_log().encode()[:-3],
    "cut in a frame": json_log([ROUNDS[0], [*ROUNDS[1], DASH]]).encode()[:-30],
    "dat": dat_log(),
    "dat in HP mode": dat_log(header=(-1, 400, 0, -1, 400, 0)),
    "dat gzipped": gzip.compress(dat_log()),
    "dat cut in a frame": dat_log() + bytes(17),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_log_gives_the_same_rounds(form):
    assert acts_in(saved(FORMS[form])) == ACTS


def test_fighters_who_never_move_get_a_new_round_only_after_a_minute():
    assert len(acts_in(saved(dat_log([[STAND] * 3600] * 2, step=0)))) == 2


@pytest.mark.parametrize(
    ("number", "start_x", "state"),
    [(0, 100, "STAND"), (1, 100, "STAND"), (0, 40, "CROUCH"), (1, 40, "CROUCH")],
)
def test_zen_is_told_from_garnet_however_the_game_numbers_them(number, start_x, state):
    log = dat_log([[STAND, (None, "STAND_D_DF_FC")]], header=(number, 0), start_x=start_x)
    assert acts_in(saved(log))[0][0][1] == (state, "STAND_D_DF_FC")


@pytest.mark.parametrize(
    ("names", "players"),
    [
        ("Ann_Bob", ("Ann", "Bob")),
        ("My_Bot_KeyBoard", ("My_Bot", "KeyBoard")),
        ("JayBot_GM_Bob", ("JayBot_GM", "Bob")),
        ("My_Bot_My_Bot", ("My_Bot", "My_Bot")),
        ("One_Two_Three", None),
    ],
)
def test_players_are_named_by_the_file_unless_that_is_ambiguous(names, players):
    assert players_in(f"HPMode_{names}_2020.01.02-03.04.05.dat") == players


def test_a_games_three_files_count_once(tmp_path):
    files = [
        saved(dat_log(), f"{GAME}.dat"),
        saved(json_log().encode(), f"{GAME}.json"),
        saved(b"1,0,0,4", f"{GAME}.csv"),
    ]
    assert [action_log.players for action_log in read_action_logs(files)] == [("Ann", "Bob")] * 2
    assert acts_in(tmp_path) == ACTS


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"hello",
        b"\0\0\0",
        bytes(8),
        b'{"rounds": [[1]]}',
        b'{"rounds": [[}',
        b"\x1f\x8bxx",
        dat_log(header=(9, 9)),
    ],
)
def test_what_is_not_a_fight_is_refused_by_name(data):
    with pytest.raises(UserError, match="odd-file"):
        acts_in(saved(data, "odd-file"))


def test_damage_in_the_middle_of_a_log_is_not_taken_for_its_end():
    with pytest.raises(UserError, match="damaged"):
        acts_in(saved(json_log().replace("JUMP", '"', 1).encode()))


def test_the_real_logs_give_the_same_acts_from_json_and_dat(shared):
    logs = sorted((shared / "fightingice/logs").glob("*.dat"))
    rounds = [list(read_action_logs([log])) for log in logs]
    assert [len(each) for each in rounds] == [2, 3, 1, 3]
    assert rounds == [list(read_action_logs([log.with_suffix(".json.gz")])) for log in logs]


@pytest.mark.parametrize("name", ["ZEN", "GARNET", "LUD"])
def test_the_states_given_to_a_dat_are_those_of_the_games_files(shared, name):
    moves = load_character(name, shared / "fightingice/characters").moves
    assert acts_by_number(name) == [(State(moves[action].state).name, action.name) for action in Action]


def test_a_games_whole_folder_is_searched_and_what_is_no_fight_is_passed_over(caplog):
    Path("game/log/replay").mkdir(parents=True)
    saved(dat_log(), f"game/log/replay/{GAME}.dat")
    saved(dat_log([]), "game/log/replay/TimeMode_Ann_Bob_2020.01.02-03.04.06.dat")
    saved(b"", "game/log/replay/TimeMode_Ann_Bob_2020.01.02-03.04.07.dat")
    saved(b"{}", "game/settings.json")
    assert acts_in(Path("game")) == ACTS
    assert ["settings.json" in caplog.messages[0], "passed over: 2" in caplog.messages[1]] == [True, True]


def test_an_empty_log_among_named_files_is_passed_over_too():
    assert len(list(read_action_logs([saved(dat_log([]), "a.dat"), saved(dat_log(), "b.dat")]))) == 2


def test_the_real_odd_files_are_read(shared):
    old, idle = read_action_logs([shared / "fightingice/human/odd-files"])
    assert (old.players, old.characters) == (("Human P1", "Human P2"), ("KFM", "ZEN"))
    assert old.moments[0][0].keys == 0
    assert idle.players == ("Keyboard", "ProblogAgent")


@pytest.mark.parametrize(
    ("folders", "names"),
    [
        (["a", "a"], ["Keyboard", "Bob"]),
        (["ann/log/replay", "bea/log/replay"], ["Keyboard (ann)", "Bob", "Keyboard (bea)"]),
        (["ann", "ann/old"], ["Keyboard (ann)", "Bob", "Keyboard (ann/old)"]),
    ],
)
def test_people_are_told_apart_by_their_folders_and_programs_by_their_names(folders, names):
    for number, folder in enumerate(folders):
        Path(folder).mkdir(parents=True, exist_ok=True)
        saved(dat_log(), f"{folder}/HPMode_Keyboard_Bob_2020.01.02-03.04.0{number}.dat")
    assert compare(read_action_logs([Path()])).players == names
