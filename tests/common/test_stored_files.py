import io
import os

import pytest

from common.stored_files import NewerFormatError, drop_cut_line, is_format, replace_file


@pytest.mark.parametrize("found", [None, 1, ["notes/2"], "notes", "notes/", "notes/x", "other/2", "other/3"])
def test_only_our_own_name_and_version_is_our_format(found):
    assert is_format("notes/2", "notes/2", "a.txt")
    assert not is_format(found, "notes/2", "a.txt")


@pytest.mark.parametrize("found", ["notes/3", "notes/10"])
def test_a_later_version_is_refused_with_the_fix(found):
    with pytest.raises(NewerFormatError, match=rf"a\.txt is in a newer format \({found}\)\. Upgrade"):
        is_format(found, "notes/2", "a.txt")


def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    replace_file(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        replace_file(tmp_path / "file", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"old")]


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"", b""), (b"cu", b""), (b"a\nb\n", b"a\nb\n"), (b"a\r\ncu", b"a\r\n"), (b"a\rcu", b"a\r")],
)
def test_only_an_unfinished_last_line_is_dropped(before, after):
    file = io.BytesIO(before)
    assert (drop_cut_line(file), file.getvalue()) == (len(after), after)
