"""The real game: what both generations share, and a folder for each one's protocol."""
