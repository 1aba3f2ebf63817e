from typing import Annotated

import pytest

from agents.records import Record, as_array, as_plain


class Counter(Record):
    count: int


def test_a_field_that_numpy_would_hide_is_refused():
    with pytest.raises(TypeError, match="size"):
        type("Sized", (Record,), {"__annotations__": {"size": int}})


def test_a_record_and_its_array_are_the_same_memory():
    counter = Counter.zeros()
    as_array(counter)[0].count = 7
    assert counter.count == 7


def test_a_plain_copy_has_the_same_fields_as_pythons_own_values():
    class Panel(Record):
        lit: bool
        total: Counter
        dials: Annotated[list[Counter], 2]

    panel = Panel.zeros()
    panel.lit, panel.total.count, panel.dials[1].count = True, 5, 3
    plain = as_plain(panel)
    assert repr([plain.lit, plain.total.count, *(dial.count for dial in plain.dials)]) == "[True, 5, 0, 3]"
