"""Shows that are driven by hand, with no clock and no fight."""

from dataclasses import replace

from bot.chat.events import ChatMessage
from bot.fight.messages import FramePlayed, GameReady
from bot.settings.show import ShowSettings
from bot.show.config import ShowConfig
from common.model import Health, RoundResult

P1_WINS = RoundResult(hp=(40, 0), frames=900, knockout=True)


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
    plan = show.next_round()
    show.follow(GameReady(({}, {}), ("mctsai", "eai", "human")))
    show.follow(FramePlayed(0, (400, 400), 0, None))
    return plan


def play(show, result=P1_WINS):
    plan = begin(show)
    show.end_round(result)
    return plan
