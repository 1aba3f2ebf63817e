"""What `showman` brings to the search: its objective, its playouts and its guess at the unseen frames."""
