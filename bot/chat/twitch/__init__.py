"""A channel's live chat: EventSub with a login, anonymous IRC without one."""

from bot.chat.twitch.addresses import channel_name
from bot.chat.twitch.source import TwitchChat
from bot.chat.twitch.timing import Timing

__all__ = ["Timing", "TwitchChat", "channel_name"]
