"""OBS: putting the show's sources into it, and keeping them alive."""
