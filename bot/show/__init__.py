"""One broadcast: its state, the fight that it steers, and the wiring to chat, pages, OBS and the journal."""
