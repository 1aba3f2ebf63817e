"""What a saved log or journal adds to the rules for names, and what they take out of its replay."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from bot.crowd.events import ByViewer, Call, Retraction, Viewer, Vote, Voter
from bot.crowd.requests import Backing, JoinRequest, LeaveRequest
from bot.records.journal.erasing import unknown_id
from bot.records.logs.chat_log import ChatLog
from bot.records.names.rules_file import load_rules
from bot.show.events import Joined
from common.errors import UserError


def banned_in(events: Iterable[object]) -> frozenset[Voter]:
    """At their end. Whoever has voted again had only a time-out."""
    banned: set[Voter] = set()
    for event in events:
        if isinstance(event, Retraction) and event.viewer and not event.message_id:
            banned.add((event.source, event.viewer))
        elif isinstance(event, ByViewer):
            banned.discard(event.voter)
    return frozenset(banned)


def erase_unwanted(log: ChatLog) -> None:
    """In place. The replay's own journal must not bring back the forgotten, nor its pages name the banned."""
    rules, banned = None, banned_in(log.events)
    with suppress(OSError, UserError):
        rules = load_rules()
    erased: defaultdict[tuple[str, str], str] = defaultdict(unknown_id)  # ids of viewers and of messages

    @cache
    def kept(viewer: Viewer) -> Viewer:
        is_unwanted = not rules or viewer.voter in banned or "forgotten" in rules.marks_of(viewer)
        return Viewer(viewer.source, erased[viewer.voter]) if is_unwanted else viewer

    for place, event in enumerate(log.events):
        match event:
            case Vote() | Call() | Joined() if (viewer := kept(event.who)) != event.who:
                message_id = event.message_id and erased[event.source, event.message_id]
                log.events[place] = replace(event, viewer=viewer.id, name="", login="", message_id=message_id)
            case Backing() if (viewer := kept(event.viewer)) != event.viewer:
                message_id = event.message_id and erased[viewer.source, event.message_id]
                log.events[place] = replace(event, viewer=viewer, message_id=message_id)
            case JoinRequest() | LeaveRequest():
                log.events[place] = replace(event, viewer=kept(event.viewer))
            case Retraction(viewer=its_viewer, message_id=message_id, source=source):
                its_viewer, message_id = (erased.get((source, its), its) for its in (its_viewer, message_id))
                log.events[place] = replace(event, viewer=its_viewer, message_id=message_id)
