"""`ghost:NAME`: it follows F with the keys that one person really pressed."""
