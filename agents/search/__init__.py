"""One Monte Carlo tree search, compiled, and the objectives that give each agent its aim."""
