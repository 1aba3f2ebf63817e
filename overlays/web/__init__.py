"""Serving the pages, and packing them into reports."""
