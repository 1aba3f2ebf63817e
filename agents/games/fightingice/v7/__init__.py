"""FightingICE 7, over its socket."""
