"""What is kept of shows and their viewers, and chat that others have saved."""
