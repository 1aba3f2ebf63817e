"""One show: events in, state, and events out to its listeners. It knows no page, no OBS and no terminal."""
