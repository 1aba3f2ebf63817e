"""The show: chat in, F out, and the wiring between the fight and the picture."""
