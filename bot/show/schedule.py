"""Who stands in each round's corners, and what the fight is told. Pure."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from agents.fighters import ALL_ROUNDER, OWN_FIGHTERS
from agents.plan import HUMAN, Budget, Entrant, FightPlan, follows_f
from bot.fight.messages import RoundPlan
from common.bracket import Cast, Fighter
from common.model import ROLES, Corner, Role, Team, paired

Players = dict[Role, str]
Characters = Mapping[Role, str]  # only those that were chosen during the show

_USUAL_NAMES = ("Nova", "Rook", "Vesper", "Jinx", "Onyx", "Pike", "Echo", "Mako")


@dataclass(frozen=True)
class Entry:
    """One of --entrants, with None for what it leaves open."""

    name: str | None = None
    player: str | None = None
    character: str | None = None


@dataclass(frozen=True, kw_only=True)
class Schedule:
    fight: FightPlan  # of every round, but for its players
    words: dict[Team, str]
    unsteered_budget: Budget  # of an opponent who does not follow F
    agent_name: str | None = None  # by default it depends on who plays
    opponent_name: str | None = None
    person_name: str | None = None  # unlike the opponent's name, it never passes to a program
    crowd_backs: Role | None = None  # whom a cheer helps; by default that too depends on who plays
    entries: tuple[Entry, ...] = ()  # by default the agent, the opponent and two more
    allows_hype: bool = True
    # Of each character that has a name of its own. There are none in the real game.
    fighter_names: Mapping[str, str] = field(default_factory=dict)

    @property
    def first_players(self) -> Players:
        return {"agent": self._first("agent").player, "opponent": self._first("opponent").player}

    @property
    def name_of_person(self) -> str:
        entered = (each.name for each in self.entries if each.player == HUMAN and each.name)
        return next(entered, self.person_name or self.opponent_name or "Streamer")

    def cast_of(self, players: Players, characters: Characters) -> Cast:
        agent, opponent = _with_own_names(
            [self._fighter(role, players[role], characters.get(role)) for role in ROLES]
        )
        return agent, opponent

    def entrants(
        self, players: Players, characters: Characters, *, is_tournament: bool
    ) -> tuple[Fighter, ...]:
        return self._tournament_entrants() if is_tournament else self.cast_of(players, characters)

    def _tournament_entrants(self) -> tuple[Fighter, ...]:
        """A person or a Java AI comes last, and so is always the opponent."""
        entries = self.entries or (Entry(),) * 4
        agent = self._first("agent")
        usual_player = agent.player if follows_f(agent.player) and not agent.ghost else "natural"
        first_two, fighters = self.cast_of(self.first_players, {}), []
        entered = {(each.character or self._named(each.name) or "").upper() for each in entries}
        for place, entry in enumerate(entries):
            if entry == Entry() and place < len(first_two):
                fighters.append(first_two[place])
            else:
                player = entry.player or usual_player
                name = entry.name or self._own_name(player)
                character = entry.character or self._shared_character() or self._named(name)
                if not (name or character or Entrant(player).ghost) and self.fighter_names:
                    taken = {(each.character or "").upper() for each in fighters} | entered
                    character = next((each for each in OWN_FIGHTERS if each not in taken), None)
                fighters.append(self._completed(name, player, character, place))
        return tuple(sorted(_with_own_names(fighters), key=lambda each: not Entrant(each.player).is_ours))

    def round_of(self, cast: Cast, *, number: int, in_tournament: bool = False) -> RoundPlan:
        side, is_person = self.fight.agent_side, cast[1].player == HUMAN
        # Skill was chosen for a person's fights. In those of others it would leave chat no say.
        is_for_others = not is_person and (in_tournament or self.first_players["opponent"] == HUMAN)
        is_duel = (self.fight.is_duel or is_for_others) and follows_f(cast[1].player)
        budget, other_budget = self._first("agent").budget, self.unsteered_budget
        if is_duel and self.fight.is_duel:
            other_budget = self._first("opponent").budget
        elif is_duel:
            budget = other_budget = budget.shared()
        fight = replace(
            self.fight,
            entrants=paired(
                side,
                Entrant(cast[0].player, cast[0].character, budget),
                Entrant(cast[1].player, cast[1].character, other_budget),
            ),
            steering=paired(side, 1, -1 if is_duel else 0),
            difficulty=None if is_for_others else self.fight.difficulty,
        )
        # A cheer helps a person (Eq. 15), and otherwise the agent (Eq. 14).
        cheered = self.crowd_backs or ("opponent" if is_person else "agent")
        teams: tuple[Team, Team] = paired(side if cheered == "agent" else 1 - side, "cheer", "jeer")
        p1, p2 = (
            Corner(**vars(fighter), steering=steering, team=team, word=self.words[team])
            for fighter, steering, team in zip(paired(side, *cast), fight.steering, teams, strict=True)
        )
        return RoundPlan(number, (p1, p2), fight, has_hype=self.allows_hype and fight.can_have_hype)

    def _first(self, role: Role) -> Entrant:
        return self.fight.entrants[self.fight.agent_side if role == "agent" else 1 - self.fight.agent_side]

    def _fighter(self, role: Role, player: str, chosen_character: str | None) -> Fighter:
        """Viewers are told that a ghost is one, unless it was given a name of its own at the start."""
        first = self._first(role)
        given = self.agent_name if role == "agent" else self.opponent_name
        is_replaced = player != first.player and (self._own_name(player) or first.player == HUMAN)
        if is_replaced or player == HUMAN:
            given = None  # the name was somebody else's, or name_of_person decides it
        if Entrant(player).ghost:
            character = first.character if player == first.player else None
        else:
            character = chosen_character or first.character
        if self.fighter_names and chosen_character == character and character:
            given = given or self._own_name(player) or self.fighter_names.get(character, character.title())
        return self._completed(given or self._own_name(player), player, character, ROLES.index(role))

    def _completed(self, name: str | None, player: str, character: str | None, place: int) -> Fighter:
        """A name brings its character, and a character its name. With neither, the place decides.

        A ghost keeps the character that it learned, and a person by default has the all-rounder.
        """
        if self.fighter_names and not character and not Entrant(player).ghost:
            usual = ALL_ROUNDER if player == HUMAN else OWN_FIGHTERS[place % len(OWN_FIGHTERS)]
            if not (name or place < len(OWN_FIGHTERS)):
                name = _USUAL_NAMES[place]
            character = self._named(name) or usual
        name = name or self.fighter_names.get((character or "").upper()) or _USUAL_NAMES[place]
        return Fighter(name, player, character)

    def _named(self, name: str | None) -> str | None:
        """The character that has this name, or else whose folder has."""
        by_name = {its.casefold(): each for each, its in reversed(list(self.fighter_names.items()))}
        by_folder = {each.casefold(): each for each in self.fighter_names}
        return (by_folder | by_name).get((name or "").casefold())

    def _shared_character(self) -> str | None:
        """--character is every entrant's if it is no particular fighter, as ZEN is not."""
        character = self._first("agent").character
        return None if (character or "").upper() in self.fighter_names else character

    def _own_name(self, player: str) -> str | None:
        if ghost := Entrant(player).ghost:
            return f"{ghost.replace('-', ' ').title()}'s ghost"
        return self.name_of_person if player == HUMAN else None


def _with_own_names(fighters: list[Fighter]) -> list[Fighter]:
    """A namesake gets a number, or nobody could tell whom they back."""
    names = [each.name.casefold() for each in fighters]
    return [
        replace(each, name=f"{each.name} {before + 1}")
        if (before := names[:place].count(names[place]))
        else each
        for place, each in enumerate(fighters)
    ]
