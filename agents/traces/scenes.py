"""Recorded rounds as the pages' `Replay` takes them: gzipped JSON."""

import gzip
import json
from pathlib import Path

from agents.hits import Data, pictures_of
from agents.traces.reading import read_trace
from common.model import ROLES


def pack_scene(sheets: list[Data], pictures: list[Data], **rest: object) -> bytes:
    text = json.dumps({"sheets": sheets, "frames": pictures, **rest}, separators=(",", ":"))
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def scene_of(path: Path) -> bytes:
    """A whole recording. A show's has its fighters' names and its stage. Any other has P1 as the agent."""
    header, lines = read_trace(path)
    usual = [{"role": role, "name": player} for role, player in zip(ROLES, header["players"], strict=True)]
    show = header.get("show", {"teams": usual, "scenery": 0, "number": None})
    round_ = {"frames": header["round_frames"], "start_hps": header["start_hp"], "number": show["number"]}
    pictures = list(pictures_of(lines))
    return pack_scene(header["sheets"], pictures, teams=show["teams"], round=round_, match=show["scenery"])
