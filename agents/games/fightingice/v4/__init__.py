"""FightingICE 4.5, over py4j."""
