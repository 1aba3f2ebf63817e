import pytest

from agents.records import Record, as_array


class Counter(Record):
    count: int


def test_a_field_that_numpy_would_hide_is_refused():
    with pytest.raises(TypeError, match="size"):
        type("Sized", (Record,), {"__annotations__": {"size": int}})


def test_a_record_and_its_array_are_the_same_memory():
    counter = Counter.zeros()
    as_array(counter)[0].count = 7
    assert counter.count == 7
