"""Real shows under load and faults, with stand-ins for both chats and OBS, and bare sockets for the pages."""
