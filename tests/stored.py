"""Where a small file of each stored format is kept."""

from pathlib import Path

FORMATS = Path(__file__).parent / "fixtures" / "formats"
