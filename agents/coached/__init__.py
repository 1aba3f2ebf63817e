"""Fights in which both fighters act out what a rule has decided."""
