"""The picture: pages, OBS and reports, drawn from plain data."""
