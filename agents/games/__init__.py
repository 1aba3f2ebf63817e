"""Where a fight runs: the built-in game, FightingICE 7 or FightingICE 4, behind one interface."""
