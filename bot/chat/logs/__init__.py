"""Saved chat logs, whichever tool wrote them, and crowdfight's own journals."""

from bot.chat.logs.chat_log import ChatLog, Summary
from bot.chat.logs.playback import Playback
from bot.chat.logs.reading import read_log

__all__ = ["ChatLog", "Playback", "Summary", "read_log"]
