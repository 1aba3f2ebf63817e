"""The fight. Knows a number F, and nothing of chat or pages."""
