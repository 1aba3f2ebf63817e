"""The chats of a live show: Twitch's, YouTube's, or both."""

from bot.chat.source import ChatSource
from bot.chat.twitch.source import TwitchChat
from bot.chat.youtube.quota import Budget
from bot.chat.youtube.source import YouTubeChat
from bot.settings.accounts import AnnounceSettings, TwitchSettings, YouTubeSettings
from common.platforms import YOUTUBE


def live_chats(
    channel: str | None, twitch: TwitchSettings, chat_bot: AnnounceSettings, youtube: YouTubeSettings
) -> tuple[str, list[ChatSource]]:
    """With the name that the show's journal and standings go by. A video's would change every week."""
    sources: list[ChatSource] = []
    name = YOUTUBE
    if channel:
        sources.append(chat := TwitchChat(channel, url=twitch.twitch_url, announce=chat_bot.announce))
        name = chat.channel
    if youtube.youtube:
        sources.append(youtube_chat(youtube, is_alone=not channel))
    return name, sources


def youtube_chat(settings: YouTubeSettings, *, is_alone: bool = True) -> YouTubeChat:
    return YouTubeChat(
        settings.youtube or "",
        settings.youtube_key.get_secret_value(),
        url=settings.youtube_url,
        budget=Budget(settings.youtube_quota, settings.youtube_cost, settings.youtube_hours),
        is_alone=is_alone,
    )
