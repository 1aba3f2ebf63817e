"""What `showman`, `natural` and ghosts share: a search for the keys that lead toward the target."""
