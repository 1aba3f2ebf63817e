"""Recorded rounds as the pages' `Replay` takes them: gzipped JSON."""

import gzip
import json
from pathlib import Path

from agents.hits import Data, pictures_of
from agents.traces.reading import read_trace


def pack_scene(sheets: list[Data], pictures: list[Data], **rest: object) -> bytes:
    text = json.dumps({"sheets": sheets, "frames": pictures, **rest}, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def scene_of(path: Path) -> bytes:
    """A whole recording whose agent is P1, with its players' names."""
    header, lines = read_trace(path)
    p1, p2 = header["players"]
    teams = [{"role": "agent", "name": p1}, {"role": "opponent", "name": p2}]
    round_ = {"frames": header["round_frames"], "start_hps": header["start_hp"]}
    return pack_scene(header["sheets"], list(pictures_of(lines)), teams=teams, round=round_)
