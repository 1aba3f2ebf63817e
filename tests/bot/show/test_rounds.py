import pytest

from agents import match
from agents.engine.constants import Key
from agents.games.built_in import BuiltInGame
from agents.games.errors import GameLostError
from agents.plan import Entrant, FightPlan
from bot.show.programme import Programme, RoundBegan, RoundEnded
from bot.show.ringside import Gamepad
from bot.show.rounds import play_rounds
from overlays.health import Health


class Ringside:
    is_watched = False

    def __init__(self, *opponents):
        self.story = []
        self._opponents = list(opponents)

    def f(self):
        return 0.0

    def next_opponent(self):
        return self._opponents.pop(0) if len(self._opponents) > 1 else self._opponents[0]

    def report(self, news):
        match news:
            case Health(state="lost"):
                self.story.append("lost")
            case RoundBegan():
                self.story.append(f"{news.number} against {news.opponent}")
            case RoundEnded():
                self.story.append("end")

    def wait(self, seconds):
        pass


def play(*opponents):
    plan = FightPlan(agent=Entrant("random"), opponent=Entrant(opponents[0]), round_frames=30)
    ringside = Ringside(*opponents)
    play_rounds(Programme(plan=plan, rounds=2, break_seconds=0), ringside)
    return ringside.story


@pytest.fixture
def dying_games(monkeypatch):
    """The frame on which each next game is lost."""
    deaths = []

    class DyingGame(BuiltInGame):
        def play_round(self, answer):
            death = deaths.pop(0) if deaths else None

            def answer_or_die(tick):
                if tick.frame == death:
                    raise GameLostError("It closed.")
                return answer(tick)

            return super().play_round(answer_or_die)

    monkeypatch.setattr(match, "open_game", DyingGame)
    return deaths


def test_a_round_whose_game_is_lost_is_played_again(dying_games):
    dying_games += [10, 0, 0, 0]
    assert play("random") == [
        "1 against random",
        *["lost"] * 4,
        "1 against random",
        "end",
        "2 against random",
        "end",
    ]


def test_a_game_that_never_starts_ends_the_show(dying_games):
    dying_games += [0] * 10
    with pytest.raises(GameLostError):
        play("random")


def test_the_next_round_has_the_chosen_opponent():
    assert play("random", "eai") == ["1 against random", "end", "2 against eai", "end"]


def test_an_opponent_who_cannot_play_does_not_end_the_show():
    assert play("random", "human") == ["1 against random", "end", "2 against random", "end"]


def test_a_tap_shorter_than_a_frame_lasts_a_frame():
    pad = Gamepad()
    for keys in (Key.R, Key.R | Key.A, Key.R):
        pad.hold(keys)
    assert [pad.next_frame(), pad.next_frame()] == [Key.R | Key.A, Key.R]
    pad.hold(0)
    assert pad.next_frame() == 0
