"""Every setting once, typed and checked, in groups. Start with `base.py`."""
