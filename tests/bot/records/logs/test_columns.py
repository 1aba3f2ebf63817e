import json
from pathlib import Path

import pytest

from common.errors import UserError

ROWS = "1,20:00:01,ann,!cheer\n2,20:00:05,bo,!jeer\n3,20:00:09,ann,!cheer\n"


def figures(log):
    return log.summary.viewers, log.summary.cheers, log.summary.jeers, log.duration


@pytest.mark.parametrize("blank", ["", "#", " ", "№", "Unnamed: 0", "🙂"])
def test_a_column_without_a_name_fills_no_other(read, blank):
    log = read(f"{blank},time,user,message\n{ROWS}4,,,\n5,20:00:09,,!cheer\n6,20:00:09,cy,\n")
    assert (*figures(log), log.summary.skipped) == (2, 2, 1, 8, 3)


def test_a_blank_cell_is_not_filled_from_a_column_of_another_usual_name(read):
    log = read("time,user,from,message,command\n1,ann,web,hi,\n2,,web,!cheer,\n3,bo,web,,!jeer\n")
    assert (log.summary.messages, log.summary.skipped) == (1, 2)


def test_a_column_that_is_all_blank_gives_way_to_one_that_is_not(read):
    assert figures(read("offset,time,user,message\n,1,ann,!cheer\n,4,bo,!jeer\n")) == (2, 1, 1, 3)


@pytest.mark.parametrize(
    ("header", "listed", "columns"),
    [
        ("nr,klo,kuka,viesti\n", "nr, klo, kuka, viesti", {"time": "klo", "user": "KUKA", "message": "4"}),
        (
            "id,live_date,user,said what\n",
            "id, live_date, user, said what",
            {"time": "2", "message": "said what"},
        ),
        ("", "column 1, column 2, column 3, column 4", {"time": "2", "user": "3", "message": "4"}),
    ],
)
def test_an_unclear_table_is_refused_with_its_columns_and_read_once_they_are_named(
    read, header, listed, columns
):
    with pytest.raises(UserError, match=f"Its columns are: {listed}. .* --columns time="):
        read(header + ROWS)
    assert figures(read(header + ROWS, **columns)) == (2, 2, 1, 8)


def test_named_columns_win_over_the_usual_ones(read):
    text = "time,user id,user,message,asked\n1,7,ann,hi,!cheer\n2,7,bo,hi,!jeer\n"
    assert figures(read(text, user="user", message="asked")) == (2, 1, 1, 1)


def test_the_keys_of_flat_json_can_be_named_too(read):
    text = json.dumps([{"k": n, "by": {"handle": f"v{n}"}, "says": "!cheer"} for n in range(3)])
    with pytest.raises(UserError, match=r"Its columns are: k, by\.handle, says"):
        read(text)
    assert figures(read(text, time="k", user="by.handle", message="says")) == (3, 3, 0, 2)


def test_a_name_that_no_column_has_is_refused_with_those_that_there_are(read):
    with pytest.raises(UserError, match=r"no column `who`.*Its columns are: n, time, user, message"):
        read(f"n,time,user,message\n{ROWS}", user="who")


def videos(*rows):
    lines = (f"{video},{offset},2024-05-0{day} 10:00:{offset:02},ann,!cheer\n" for video, day, offset in rows)
    return "VOD id,offset,created_at,user,message\n" + "".join(lines)


def test_videos_are_not_laid_over_each_other(read):
    text = videos(*[("a", 1, 0)] * 300, ("a", 1, 30), ("b", 2, 5), ("b", 2, 20))
    with pytest.raises(UserError, match=r"several videos, such as a and b.*--columns time="):
        read(text)
    assert read(text, time="created_at").duration == 86_420


def test_videos_that_follow_each_other_on_one_clock_are_read(read):
    assert read(videos(("a", 1, 0), ("a", 1, 10), ("b", 1, 15), ("b", 1, 20))).duration == 20


def test_the_flag_names_columns_and_a_wrong_one_says_its_form(crowdfight):
    Path("log.csv").write_text(f"nr,klo,kuka,viesti\n{ROWS}")
    done = crowdfight("rates", "log.csv", "--json", "--columns", "Time = klo, user=kuka,message=viesti")
    assert json.loads(done.out)["cheers"] == 2
    assert "time=A,user=B,message=C" in crowdfight("rates", "log.csv", "--columns", "klo,kuka").err


@pytest.mark.parametrize(
    "ids", [["NA"] * 6, ["1.23457E+17"] * 6, ["7", "8", "", "", "7", "8"], list("123456")]
)
def test_ids_that_a_spreadsheet_has_spoilt_merge_no_viewers_and_drop_no_votes(read, ids):
    rows = "".join(f"{n},{each},{each},v{n % 2},!cheer\n" for n, each in enumerate(ids))
    log = read(f"time,user_id,message_id,user,message\n{rows}")
    assert (log.summary.viewers, len(log.events)) == (2, 6)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("time,name,name,message\n1,chan,ann,!cheer\n", "no user column.*name 2, name 3"),
        ("time,channel_name,poster,message\n1,chan,ann,!cheer\n", "no user column"),
        ("minutes,seconds,user,message\n0,59,ann,!cheer\n1,2,bo,!jeer\n", "times in several columns"),
        ("0,1,2\n5,ann,!cheer\n9,bo,!jeer\n", "Its columns are: 0, 1, 2"),
        ("time,user,message\n1.70932E+12,ann,!cheer\n", "spreadsheet has rounded"),
        ("Zeitpunkt,Käufer,Äußerung\n1,ann,!cheer\n".encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_a_table_that_would_be_misread_is_refused(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


def test_one_sender_and_times_that_start_again_are_pointed_out(read):
    notes = read("time,user,message\n" + "".join(f"{20 * (n % 4)},chan,!cheer\n" for n in range(8))).notes
    assert ["one sender" in notes[0], "start again" in notes[1]] == [True, True]


def test_named_columns_win_over_a_tools_own_reader(read):
    text = "timestamp,time_text,author,message\n1.7E+15,0:00:01,ann,!cheer\n1.7E+15,0:00:09,bo,!jeer\n"
    assert read(text, time="time_text").duration == 8
