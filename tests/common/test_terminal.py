from common.terminal import printable


def test_what_a_terminal_would_obey_is_spelt_out():
    assert printable("a\x1b[2J\x9b\n\u202e\ud83d") == r"a\x1b[2J\x9b\n\u202e\ud83d"


def test_names_in_any_script_are_left_alone():
    assert printable("視聴者 👩\u200d💻 é") == "視聴者 👩\u200d💻 é"


def test_long_text_is_cut():
    assert printable("abcdef", limit=3) == "abc..."
