"""`crowdfight app`: all that a streamer does, from one page."""
