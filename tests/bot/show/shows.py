"""Shows that are driven by hand, with no clock and no fight."""

from itertools import count

from bot.app.snapshots import snapshot_of
from bot.crowd.messages import ChatMessage
from bot.fight.messages import FramePlayed, GameReady, Roster
from bot.records.names.gate import Gate
from bot.records.names.rules import NameRules
from bot.settings.choices import Choices
from bot.settings.loading import GivenSettings
from bot.show.commands import ChangeOptions, parse_command
from bot.show.config import ShowConfig
from bot.show.options import ShowOptions
from common.model import Health, RoundResult
from overlays.snapshot import as_state

P1_WINS = RoundResult(hp=(40, 0), frames=900, knockout=True)
P2_WINS = RoundResult(hp=(0, 40), frames=900, knockout=True)
_CALLS = count()
ROSTER = Roster(("natural", "mctsai", "eai", "human"), ("NOVA", "ROOK", "VESPER", "JINX", "KESTREL"))


class QuietChat:
    """A source in which nobody types. It notes what the bot says."""

    name, health, dropped = "twitch", Health("ok"), 0

    def __init__(self):
        self.said = []
        self.say = self.said.append


def flags(**settings):
    return GivenSettings(settings, {}, {})


def config_of(kind="live", **settings):
    options = ShowOptions.of(Choices(flags(**settings), is_demo=kind == "rehearsal"))
    return ShowConfig(kind, "streamer", options, [QuietChat()])


def chat(show, **texts):
    for name, text in texts.items():
        number = next(_CALLS) if show.calls.rival else show.crowd.votes
        show.hear("twitch", ChatMessage(name, name.title(), text, message_id=f"{name} {number}"))


def begin(show):
    show.rounds.note_prepared(ROSTER)
    plan = show.rounds.next_round()
    show.rounds.follow(GameReady(({}, {})))
    show.rounds.follow(FramePlayed(0, plan.fight.start_hps, 0, None))
    return plan


def play(show, result=P1_WINS):
    plan = begin(show)
    show.rounds.end_round(result)
    return plan


def state(show):
    return as_state(snapshot_of(show, Gate(NameRules())))


def command(show, name, /, **fields):
    show.apply(parse_command(name, fields, show.time))


def choose(show, /, **changes):
    choices = show.options.choices.changed({name: str(value) for name, value in changes.items()})
    show.apply(ChangeOptions(show.time, show.options.remade(choices)))


def order(show, words):
    show.hear("twitch", ChatMessage("mod", "Mod", f"!fight {words}", moderator=True))


def heard_by(show, kind):
    """A list that fills with the show's events of this kind."""
    heard = []
    show.listeners.append(lambda event: isinstance(event, kind) and heard.append(event))
    return heard
