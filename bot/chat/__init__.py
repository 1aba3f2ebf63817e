"""Where messages come from: each file or folder here is one `ChatSource`."""
