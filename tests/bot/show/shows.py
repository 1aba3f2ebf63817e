"""Shows that are driven by hand, with no clock and no fight."""

import json
from dataclasses import replace

from bot.app.snapshots import snapshot_of
from bot.crowd.messages import ChatMessage
from bot.fight.messages import FramePlayed, GameReady, Roster
from bot.records.names.gate import Gate
from bot.records.names.rules import NameRules
from bot.settings.show import ShowSettings
from bot.show.commands import parse_command
from bot.show.config import ShowConfig
from common.model import Health, RoundResult
from overlays.snapshot import as_state

P1_WINS = RoundResult(hp=(40, 0), frames=900, knockout=True)
P2_WINS = RoundResult(hp=(0, 40), frames=900, knockout=True)


class QuietChat:
    """A source in which nobody types. It notes what the bot says."""

    name, health, dropped = "twitch", Health("ok"), 0

    def __init__(self):
        self.said = []
        self.say = self.said.append


def config_of(kind="live", **settings):
    config = ShowConfig.from_settings(ShowSettings(**settings), kind, channel="streamer")
    return replace(config, sources=[QuietChat()])


def chat(show, **texts):
    for name, text in texts.items():
        show.hear("twitch", ChatMessage(name, name.title(), text, message_id=f"{name} {show.crowd.votes}"))


def begin(show):
    show.note_prepared(Roster(("natural", "mctsai", "eai", "human")))
    plan = show.next_round()
    show.follow(GameReady(({}, {})))
    show.follow(FramePlayed(0, (400, 400), 0, None))
    return plan


def play(show, result=P1_WINS):
    plan = begin(show)
    show.end_round(result)
    return plan


def state(show):
    return as_state(snapshot_of(show, Gate(NameRules())))


def command(show, do, **fields):
    show.apply(parse_command(json.dumps({"do": do, **fields}), show.time))


def order(show, words):
    show.hear("twitch", ChatMessage("mod", "Mod", f"!fight {words}", moderator=True))


def heard_by(show, kind):
    """A list that fills with the show's events of this kind."""
    heard = []
    show.listeners.append(lambda event: isinstance(event, kind) and heard.append(event))
    return heard
