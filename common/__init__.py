"""What the show, the fight and the picture all need: their shared words, errors, and file handling."""
