"""Who leads a gang once its Leader is dead."""

from dataclasses import replace
from typing import Annotated

from rules import choices
from rules.errors import Refusal
from rules.play import Event
from rules.references import EntryRef, Id
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_leader, profile
from rules.underhive.records import Fighter, ForTheBoss, Gang, roster

# As many as one menu holds.
MOST_OFFERED = 25


class TookOver(Event, tag="TookOver"):
    fighter: int
    gang: int


def heirs(game: Game, gang: int) -> list[Fighter]:
    """Return those who could lead, by Leadership and then XP. Captives, the lost and creatures can't."""
    roles = game.catalogue.roles
    active = (each for each in roster(game, gang) if each.status == "active")
    able = (each for each in active if roles[each.role].playable or roles[each.role].rank)
    return sorted(able, key=lambda each: (-profile(each, game.catalogue).stats.leadership, -each.xp))


def replace_if_dead(game: Game, id: int) -> None:
    """If this fighter has died as Leader, the first heir takes over, and the boss may choose another."""
    fallen = game.get(Fighter, id)
    if fallen.status != "dead" or not is_leader(fallen, game.catalogue):
        return
    gang = game.get(Gang, fallen.gang)
    choices.withdraw_all(game, gang, PickLeader)
    candidates = heirs(game, gang.id)[:MOST_OFFERED]
    if not candidates or _leaders(game, gang.id):
        return
    heir = candidates[0]
    _take_over(game, heir)
    if gang.boss is not None and len(candidates) > 1:
        options = [choices.Option(str(each.id), each.name) for each in candidates]
        choices.ask(game, gang, PickLeader(gang.id, heir.id, heir.role), options, owner=gang.boss)


def _leaders(game: Game, gang: int) -> list[Fighter]:
    return [each for each in roster(game, gang) if is_leader(each, game.catalogue)]


def _take_over(game: Game, fighter: Fighter) -> None:
    game.put(replace(fighter, role="leader"))
    game.emit(TookOver(fighter.id, fighter.gang))


class PickLeader(ForTheBoss, tag="PickLeader"):
    """Asks the boss to pick a Leader. `fighter` has taken over, and is a `role` again if passed over."""

    fighter: Id
    role: Annotated[str, EntryRef("roles", loose=True)]

    def settle(self, play: Game, answer: str) -> None:
        leaders = _leaders(play, self.gang)
        if answer == str(self.fighter):
            for leader in leaders:
                play.emit(TookOver(leader.id, self.gang))
            return
        chosen = next((each for each in heirs(play, self.gang) if str(each.id) == answer), None)
        if chosen is None:
            raise Refusal("That fighter is no longer free to lead the gang. Choose another.")
        for leader in leaders:
            if leader.id != self.fighter:
                raise Refusal(f"{leader.name} has become Leader since. The GM can change that with /gm edit.")
            play.put(replace(leader, role=self.role))
        _take_over(play, chosen)
