"""What the control page may ask about names. Only these answers hold a name that is kept off air."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import StringConstraints

from bot.crowd.events import Viewer
from bot.records.names.desk import Desk
from bot.records.names.gate import stand_in
from common.platforms import shown_name
from overlays.web.api import Access, needs

_RECENT, _WITHHELD = 12, 100

_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


class NameCommands:
    """Each may wait for the disk."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    @needs(Access.RUN)
    def names(self, with_withheld: bool = False) -> dict[str, Any]:
        """The withheld are counted, and named only on request, since a streamer's screen may be on air."""
        gate, rules = self._desk.gate, self._desk.gate.rules
        rows = [
            {"viewer": who, "name": shown_name(who.name, who.source), "status": status, "as": stand_in(who)}
            for who in self._desk.known()
            if (status := gate.status_of(who)) != "gone"
        ]
        withheld = [row for row in rows if row["status"] != "shown"]
        return {
            "recent": [row for row in rows if row["status"] == "shown"][:_RECENT],
            "withheld": withheld[:_WITHHELD] if with_withheld else [],
            "withheld_count": len(withheld),
            "waiting_count": sum(row["status"] == "waiting" for row in withheld),
            "words": rules.words if rules and with_withheld else [],
            "needs_approval": bool(rules and rules.regulars is not None),
            "are_off": bool(rules and rules.are_off),
        }

    @needs(Access.RUN)
    def hide_name(self, name: _Text, hidden: bool = True) -> int:
        """Returns how many viewers go by it."""
        return len(self._desk.hide(name, hidden=hidden))

    @needs(Access.RUN)
    def hide_viewer(self, viewer: Viewer, hidden: bool) -> None:
        self._desk.decide([viewer], hidden=hidden)

    @needs(Access.RUN)
    def switch_names(self, are_off: bool) -> None:
        self._desk.change(lambda rules: replace(rules, are_off=are_off))

    @needs(Access.RUN)
    def approve_names(self, needs_approval: bool) -> None:
        self._desk.require_approval(needs_approval)

    @needs(Access.RUN)
    def filter_word(self, word: _Text, is_filtered: bool = True) -> None:
        def changed(words: tuple[str, ...]) -> tuple[str, ...]:
            return (*(each for each in words if each != word), *([word] if is_filtered else []))

        self._desk.change(lambda rules: replace(rules, words=changed(rules.words)))
