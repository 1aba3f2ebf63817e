"""From chat to F: which messages are votes, and what the votes add up to. Pure: time is passed in."""
