"""A source that crowdfight puts into OBS."""

from dataclasses import dataclass, field
from typing import Any

# Parts are laid out on this canvas, and scaled to the streamer's.
WIDTH, HEIGHT = 1920, 1080

# OBS's alignment flags; none means centred.
CENTRE, LEFT, RIGHT, TOP = 0, 1, 2, 4

Settings = dict[str, Any]


@dataclass(frozen=True)
class Part:
    name: str
    kind: str
    settings: Settings = field(repr=False)
    x: float = 0
    y: float = 0
    anchor: int = LEFT | TOP
    box: tuple[float, float] | None = None  # it shrinks to fit this

    def transform(self, canvas_width: int, canvas_height: int) -> Settings:
        """On a canvas of another shape, the layout keeps its own and sits at the bottom, in the middle."""
        scale = min(canvas_width / WIDTH, canvas_height / HEIGHT)
        transform: Settings = {
            "positionX": canvas_width / 2 + (self.x - WIDTH / 2) * scale,
            "positionY": canvas_height + (self.y - HEIGHT) * scale,
            "scaleX": scale,
            "scaleY": scale,
            "alignment": self.anchor,
        }
        if self.box:
            transform |= {
                "boundsType": "OBS_BOUNDS_MAX_ONLY",
                "boundsAlignment": self.anchor,
                "boundsWidth": self.box[0] * scale,
                "boundsHeight": self.box[1] * scale,
            }
        return transform
