"""`showman`: its keys, its playouts, its objective, and its guess at the frames that it cannot see yet."""
