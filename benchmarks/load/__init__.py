"""Real shows under load and faults, with stand-ins for Twitch and OBS, and bare sockets for the pages."""
