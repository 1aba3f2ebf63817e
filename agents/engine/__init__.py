"""FightingICE's rules for versions 4.5, 7.0 and 7.1, exact to the frame. `frame.py` is the place to start."""
