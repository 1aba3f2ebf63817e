"""`showman`: it follows F as exactly as it can, and keeps fighting meanwhile."""
