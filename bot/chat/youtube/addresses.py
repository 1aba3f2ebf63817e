"""Which stream is meant by what a streamer pastes."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from common.errors import SettingsError

_SITE = r"(?:https?://)?(?:\w+\.)?youtube\.com/"
_REST = r"(?:[/?&#].*)?"
_FORMS = {
    "video": re.compile(
        rf"(?:{_SITE}(?:(?:live|video|embed|shorts)/|\w+\?(?:.*&)?v=)|(?:https?://)?youtu\.be/)?([\w-]{{11}}){_REST}",
        re.ASCII,
    ),
    "channel": re.compile(rf"(?:{_SITE}channel/)?(UC[\w-]{{22}}){_REST}", re.ASCII),
    "handle": re.compile(rf"(?:{_SITE})?(@[^\s/?#@]{{1,30}}){_REST}"),
}


class Target(NamedTuple):
    kind: str  # video, channel or handle
    name: str

    @classmethod
    def parse(cls, text: str) -> "Target":
        for kind, form in _FORMS.items():
            if found := form.fullmatch(unquote(text.strip())):
                return cls(kind, found[1])
        raise SettingsError(  # it is not quoted, since it may be the key
            "That is not a YouTube stream or channel. Give your channel's @handle, with the @, "
            "or the stream's address, as in youtube.com/watch?v=abcdefghijk."
        )
