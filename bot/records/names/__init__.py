"""Which viewers may be named, and as what."""
