"""Starts and stops shows, and joins each to its chats, its records, the pages and OBS."""
