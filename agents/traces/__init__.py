"""Rounds on disk, as fightingice-trace/1: a header line, then a line for each frame."""
