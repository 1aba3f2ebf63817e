"""Players turn what they are shown into keys. `roster.py` names them."""
