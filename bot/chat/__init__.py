"""Where messages come from: Twitch, a rehearsal crowd or a saved log."""
