"""From a handle, a channel or a video to the chat that is live now."""

import math
import time

from bot.chat.youtube.addresses import Target
from bot.chat.youtube.api import CHAT_IS_OFF, ENDED, Api, NoChatError, QuotaError, SetUpError, part_of
from bot.chat.youtube.quota import SEARCHES_A_DAY, Quota

_NOT_LIVE = "The YouTube stream is not live yet"
_NO_SEARCHES = "The day's searches for a YouTube stream are spent. Give the stream's own address"
_SEARCHES_TO_DOUBLE = 20  # the gap between them, so that a day's last for six hours


class NotLiveError(NoChatError):
    """All is well, but the stream has not begun."""


class ChatFinder:
    """Once a stream has ended, it looks for its channel's next."""

    def __init__(self, api: Api, target: Target, quota: Quota, search_gap: float) -> None:
        self._api, self._quota, self._search_gap = api, quota, search_gap
        self._handle, self._channel, self._video = (
            target.name if target.kind == kind else None for kind in ("handle", "channel", "video")
        )
        self.streams = 0  # that the last search found live at once
        self._has_ended = False
        self._next_search = -math.inf

    async def find(self) -> str:
        """The chat's id."""
        if self._video and (chat := await self._chat_of(self._video)):
            return chat
        if (found := await self._search()) and (chat := await self._chat_of(found)):
            return chat
        raise NoChatError(ENDED) if self._has_ended else NotLiveError(_NOT_LIVE)

    async def _chat_of(self, video_id: str) -> str | None:
        """None if it is over."""
        video = await self._api.video(video_id)
        details = part_of(video or {}, "liveStreamingDetails")
        if not details and not self._channel:
            what = "is not a live stream" if video else "does not exist, or is private"
            raise SetUpError(f"That YouTube video {what}. Copy the address of your stream again")
        self._channel = self._channel or part_of(video or {}, "snippet").get("channelId")
        if not details or details.get("actualEndTime"):
            self._video, self._has_ended = None, True
            return None
        self._video = video_id
        if chat := details.get("activeLiveChatId"):
            self._has_ended = False
            return str(chat)
        raise NoChatError(CHAT_IS_OFF) if details.get("actualStartTime") else NotLiveError(_NOT_LIVE)

    async def _search(self) -> str | None:
        if self._handle and not self._channel:
            self._channel = await self._api.channel_of(self._handle)
            if not self._channel:
                raise SetUpError("YouTube has no channel with that handle. Check its spelling")
        searches = self._quota.spent(time.time()).searches
        if searches >= SEARCHES_A_DAY:
            raise NoChatError(_NO_SEARCHES)
        if not self._channel or time.monotonic() < self._next_search:
            return None
        try:
            found = await self._api.live_videos_of(self._channel)
        except QuotaError:  # searches have an allowance of their own
            self._next_search = time.monotonic() + _SEARCHES_TO_DOUBLE * self._search_gap
            raise NoChatError(_NO_SEARCHES) from None
        self._next_search = time.monotonic() + self._search_gap * (1 + searches / _SEARCHES_TO_DOUBLE)
        self.streams = len(found)
        return found[0] if found else None
