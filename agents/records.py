"""Declares NumPy records as annotated classes, so that compiled code has named, type-checked fields.

Records are what makes the engine fast: unlike arrays and jitclasses, Numba passes them to a function
as a bare pointer, with no reference counting.
"""

from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin

import numpy as np

Byte = Annotated[int, np.uint8]  # unsigned, so that using it as an index needs no check for negatives

_SCALARS = {int: np.int32, float: np.float64, bool: np.bool_}
_WORD = 8


class Record:
    """A field is an int, float, bool or Record, `Annotated[int, dtype]`, or `Annotated[list[T], length]`."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        if hidden := [name for name in cls.__annotations__ if hasattr(np.record, name)]:
            raise TypeError(f"Outside compiled code NumPy's own attributes would hide the fields {hidden}.")
        formats = [np.dtype(_dtype_of(hint)) for hint in cls.__annotations__.values()]
        # Aligned by hand: NumPy forgets the alignment of a record that is nested in another.
        offsets, end = [], 0
        for field in formats:
            offsets.append(_round_up(end, min(field.itemsize, _WORD)))
            end = offsets[-1] + field.itemsize
        layout = {"names": list(cls.__annotations__), "formats": formats, "offsets": offsets}
        cls.dtype = np.dtype((np.record, cast(Any, {**layout, "itemsize": _round_up(end, _WORD)})))

    @classmethod
    def zeros(cls) -> Self:
        return cast(Self, np.zeros(1, cls.dtype)[0])


_Record = TypeVar("_Record", bound=Record)


def as_array(record: _Record) -> Sequence[_Record]:
    """The array of one that `zeros` took the record from, which is the quick way into compiled code.

    For a bare record NumPy spells out the whole layout on every call: 14 microseconds for a large one.
    """
    return cast(Sequence[_Record], cast(np.void, record).base)


def as_plain(record: _Record) -> _Record:
    """A copy in plain Python with the same fields. Outside compiled code it is far quicker to read."""
    packed = cast(np.void, record)
    return cast(_Record, _unpacked(packed.dtype, packed.item()))


def _unpacked(dtype: Any, values: Any) -> Any:
    if dtype.shape:
        return [_unpacked(dtype.base, each) for each in values.tolist()]
    fields = dict(zip(dtype.names, values, strict=True))
    for name in _nested_fields(dtype):
        fields[name] = _unpacked(dtype[name], fields[name])
    return SimpleNamespace(**fields)


@cache
def _nested_fields(dtype: Any) -> list[str]:
    return [name for name in dtype.names if dtype[name].base.names]


def _dtype_of(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return _SCALARS.get(hint) or hint.dtype
    kind, detail = get_args(hint)
    if get_origin(kind) is list:
        return (_dtype_of(get_args(kind)[0]), (detail,))
    return detail


def _round_up(number: int, step: int) -> int:
    return -(-number // step) * step
