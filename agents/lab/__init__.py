"""The papers' experiments. Returns data and draws nothing."""
