"""What the show, the fight and the picture all need: errors, and files as people save them."""
