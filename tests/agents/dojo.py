"""A KESTREL mirror match that a test can arrange and step through."""

from agents.engine.boxes import centre
from agents.engine.character_files import load_character
from agents.engine.commands import keys_for, keys_from_letters
from agents.engine.constants import Action
from agents.engine.frame import new_timeline, play_frame
from agents.engine.state import Matchup


class Dojo:
    def __init__(self, *, gap=None, energy=0, rules_7_1=True):
        matchup = Matchup.zeros()
        matchup.p1 = matchup.p2 = load_character("KESTREL")
        matchup.rules_7_1 = rules_7_1
        matchup.round_frames = 3600
        self._timeline = new_timeline(matchup)
        self._frame = -1
        self.step()  # nobody has control on frame 0
        self.p1.energy = self.p2.energy = energy
        if gap is not None:
            self.p2.x += gap - self.gap

    @property
    def fight(self):
        return self._timeline.fights[self._frame % len(self._timeline.fights)]

    @property
    def p1(self):
        return self.fight.p1

    @property
    def p2(self):
        return self.fight.p2

    @property
    def gap(self):
        character = self._timeline.matchup.p1
        return centre(self.p2, character) - centre(self.p1, character)

    def move(self, action):
        return self._timeline.matchup.p1.moves[action]

    def step(self, p1="", p2="", frames=1):
        for _ in range(frames):
            self._play(keys_from_letters(p1), keys_from_letters(p2))

    def perform(self, action, *, p2=""):
        """P1 types the action while P2 holds `p2`."""
        for keys in keys_for(action, front=bool(self.p1.front)):
            self._play(keys, keys_from_letters(p2))

    def strike(self, action, *, p2=""):
        """Plays up to and including the first frame in which the attack can land."""
        self.perform(action, p2=p2)
        self.step(p2=p2, frames=self.move(action).startup)
        return Action(self.p2.action)

    def _play(self, p1_keys, p2_keys):
        self._frame += 1
        play_frame(self._timeline, self._frame, p1_keys, p2_keys)
