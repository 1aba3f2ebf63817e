import pytest

from common.formats import NewerFormatError, is_format


@pytest.mark.parametrize("found", [None, 1, ["notes/2"], "notes", "notes/", "notes/x", "other/2", "other/3"])
def test_only_our_own_name_and_version_is_our_format(found):
    assert is_format("notes/2", "notes/2", "a.txt")
    assert not is_format(found, "notes/2", "a.txt")


@pytest.mark.parametrize("found", ["notes/3", "notes/10"])
def test_a_later_version_is_refused_with_the_fix(found):
    with pytest.raises(NewerFormatError, match=rf"a\.txt is in a newer format \({found}\)\. Upgrade"):
        is_format(found, "notes/2", "a.txt")
