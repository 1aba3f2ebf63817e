"""Who fights next: the players and the kind of match that were chosen, and the results so far."""

from collections.abc import Sequence
from functools import reduce
from itertools import takewhile

from bot.show.commands import Choice, ChooseCharacter, ChooseFormat, LineupChoice, check_choice
from bot.show.schedule import Schedule
from common.bracket import Bracket, Cast, cast_of
from common.errors import UserError
from common.model import ROLES, PlayedRound, Role, Score


class Lineup:
    def __init__(
        self, schedule: Schedule, rounds: Sequence[PlayedRound], *, first_to: int, is_tournament: bool
    ) -> None:
        self._schedule = schedule
        self.rounds = list(rounds)  # since the last new score
        self.first_to, self.is_tournament = first_to, is_tournament
        self.players = schedule.first_players  # outside a tournament
        self.characters: dict[Role, str] = {}  # likewise, if they were chosen
        # Who may be chosen. The fight tells the rest.
        self.choices = {role: [player] for role, player in self.players.items()}
        self.character_choices: tuple[str, ...] = ()
        self.refusal = ""  # why the player that was last chosen could not play
        self._proven_players = schedule.first_players  # of the last round that was played to its end
        self._proven_characters: dict[Role, str] = {}  # those of the choices that played in it

    def bracket(self) -> Bracket:
        """As it stands before the next round."""
        entrants = self._schedule.entrants(self.players, self.characters, is_tournament=self.is_tournament)
        return Bracket(entrants, self.first_to).after_all(self.rounds)

    def reschedule(self, schedule: Schedule) -> None:
        """Where it names another player or character than the last one did, that replaces what was chosen."""
        before, after = (each.cast_of(each.first_players, {}) for each in (self._schedule, schedule))
        for role, old, new in zip(ROLES, before, after, strict=True):
            if new.player != old.player:
                self.players[role] = self._proven_players[role] = new.player
            if new.character != old.character:
                self.characters.pop(role, None)
        self._schedule = schedule

    def score_of(self, cast: Cast) -> Score:
        """Since these two stepped in."""
        theirs = takewhile(lambda played: cast_of(played.corners) == cast, reversed(self.rounds))
        return reduce(Score.after, theirs, Score())

    def offer(self, role: Role, players: Sequence[str]) -> None:
        """Lets these be chosen, before any others that could be."""
        self.choices[role] = list(dict.fromkeys((*players, *self.choices[role])))

    def check(self, choice: LineupChoice) -> None:
        if isinstance(choice, Choice):
            check_choice(choice.player, self.choices[choice.role])
        elif isinstance(choice, ChooseCharacter):
            check_choice(choice.character, self.character_choices)

    def choose(self, choice: LineupChoice) -> None:
        match choice:
            case ChooseFormat():
                self.first_to, self.is_tournament = choice.first_to, choice.tournament
                if choice.tournament:
                    self.players, self.characters = self._schedule.first_players, {}
            case ChooseCharacter():
                self.characters[choice.role], self.refusal = choice.character, ""
            case Choice():
                self.players[choice.role], self.refusal = choice.player, ""

    def add(self, played: PlayedRound) -> None:
        self.rounds.append(played)
        if not self.is_tournament:
            self._proven_players = {corner.role: corner.player for corner in played.corners}
            self._proven_characters = {
                corner.role: corner.character
                for corner in played.corners
                if corner.character and corner.role in self.characters
            }

    def refuse_untried(self, bracket: Bracket, error: UserError) -> list[Role]:
        """Who has just been chosen is the likely cause, so the last one is back. Returns whose."""
        tried = {} if bracket.is_tournament else dict(zip(ROLES, bracket.cast, strict=True))
        sentences: dict[Role, str] = {}
        for role, fighter in tried.items():
            if fighter.player != self._proven_players[role]:
                if self.players[role] == fighter.player:  # unless chosen again meanwhile
                    self.players[role] = self._proven_players[role]
                sentences[role] = f"{fighter.player} cannot be the {role}, so {self.players[role]} plays."
            elif fighter.character and self._take_back(role, fighter.character):
                sentences[role] = f"{fighter.name} cannot fight, so the last character is back."
        if sentences:
            self.refusal = " ".join([*sentences.values(), str(error)])
        return list(sentences)

    def _take_back(self, role: Role, character: str) -> bool:
        """Whether it was chosen, and has yet to play a round."""
        proven = self._proven_characters.get(role)
        if character != self.characters.get(role) or character == proven:
            return False
        del self.characters[role]
        self.characters |= {role: proven} if proven else {}
        return True
