"""`natural`: it follows F, and fights like a person."""
