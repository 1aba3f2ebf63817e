"""Saved chat logs, whichever tool wrote them, and crowdfight's own journals."""
