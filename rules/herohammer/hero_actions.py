"""A hero's actions, and changing them with Heroic Action Points.

An action is settled at once, so that nobody waits to hear whether points will be spent. To spend them is
to put back what the action changed and play it again with the same dice. That can be done until
somebody in it has changed.
"""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import ClassVar

from rules import deadlines
from rules.dice import Roll
from rules.errors import Refusal
from rules.herohammer import action_points, phases
from rules.herohammer.action_points import ActionPoints, PointSpending, SpendingChance
from rules.herohammer.heroes import Hero
from rules.party import encounters, sheets, turns
from rules.party.encounters import Encounter
from rules.party.sheets import Game
from rules.play import Event, drawn_rolls
from rules.references import Id, SafeText
from rules.state import Record, State
from rules.tagged import Tagged
from rules.value import Value

MOVED_ON = "Play has moved on since that roll, so points can no longer change it."


class HeroAction(Tagged, tag="HeroDeed"):
    """Something that `actor` does with dice."""

    needs_phase: ClassVar[bool] = True

    actor: Id

    @property
    def others(self) -> tuple[int, ...]:
        """The heroes that it is done to."""
        return ()

    @property
    def involved(self) -> tuple[int, ...]:
        return self.actor, *self.others

    def resolve(self, game: Game, hero: Hero, spending: PointSpending) -> bool:
        """Play it out, and say whether that used up the Phase."""
        raise NotImplementedError


class LatestAction(Record, tag="HeroMoment"):
    """A character's latest action. `before` has each sheet that it, or the turns after it, changed.

    `involved_checksum` is of the heroes involved, just after the action. `fight_checksum` is of the fight and
    of all in `before`, once the fight had moved on.
    """

    action: HeroAction
    spent: dict[SafeText, int]
    chances: tuple[SpendingChance, ...]
    rolls: tuple[Roll, ...]
    before: tuple[Hero, ...]
    encounter: Encounter | None
    involved_checksum: int
    fight_checksum: int

    @property
    def parent(self) -> int:
        return self.action.actor

    def may_help(self, state: State, helper: Hero, chance: SpendingChance) -> bool:
        return chance.use == "roll" and _are_allies(state, helper, chance.hero, self.encounter)


class PointsOffer(Value):
    """One button: the chance at `index`, for its own character or, at twice the cost, for an ally."""

    index: int
    chance: SpendingChance
    ally: bool


class PointsOffered(Event, tag="HeroPointsOffered"):
    latest_action: int
    offers: tuple[PointsOffer, ...]


class PointsSpent(Event, tag="HeroPointsSpent"):
    spender: int
    chance: SpendingChance
    amount: int
    cost: int
    left: int
    # Whether all that came of the action was put back with it.
    in_order: bool = True


def perform(game: Game, action: HeroAction, step: int | None = None) -> None:
    hero = game.get(Hero, action.actor)
    if action.needs_phase and not (hero.holding and step is None):
        turns.require_turn(game, hero, step)
    sheets.require_able(hero)
    if action.needs_phase:
        phases.require_not_stunned(hero)
    for other in action.others:
        encounters.require_same_encounter(hero, game.get(Hero, other))
    perform_unchecked(game, action)


def perform_unchecked(game: Game, action: HeroAction) -> None:
    """Play an action without asking whether its actor is able to act."""
    _play(game, action, PointSpending(game), in_order=True)


def play_between_phases(game: Game, action: HeroAction) -> None:
    """Play an action while the fight is itself moving on, as when a Haymaker lands."""
    _play(game, action, PointSpending(game), in_order=False, move_on=False)


def _play(
    game: Game,
    action: HeroAction,
    spent: PointSpending,
    kept: tuple[Roll, ...] = (),
    *,
    in_order: bool,
    move_on: bool = True,
) -> None:
    """Resolve an action and offer Action Points on it. One not `in_order` is a replay, and takes no turn."""
    hero, start = game.get(Hero, action.actor), len(game.events)
    fight = encounters.encounter_of(game, action.actor)
    before, id = list(game.all(Hero)), game.new_id()
    with turns.involving(game, hero) if move_on else nullcontext():
        with game.dice.replaying(kept):
            used = action.resolve(game, hero, spent)
        if offers := tuple(_offers(game, spent.chances, fight)):
            game.emit(PointsOffered(id, offers))
        if used:
            phases.use(game, hero, in_order=in_order)
        involved_checksum = _checksum(game, action.involved)
    game.drop(*game.under(LatestAction, action.actor))
    if spent.chances and any(each.left for each in game.all(ActionPoints)):
        rolls = kept + drawn_rolls(game.events[start:])
        changed = tuple(old for old in before if old.id in action.involved or old != game.get(Hero, old.id))
        fight_checksum = _checksum(game, (each.id for each in changed), fight) if in_order else 0
        game.put(
            LatestAction(
                id,
                action,
                spent.spent,
                tuple(spent.chances),
                rolls,
                changed,
                fight,
                involved_checksum,
                fight_checksum,
            )
        )


def _checksum(state: State, heroes: Iterable[int], fight: Encounter | None = None) -> int:
    records = [state.find(Encounter, fight.id if fight else None), *(state.find(Hero, id) for id in heroes)]
    return zlib.crc32(repr(records).encode())


def _offers(game: Game, chances: Sequence[SpendingChance], fight: Encounter | None) -> Iterable[PointsOffer]:
    for index, chance in enumerate(chances):
        if 0 < chance.needed <= action_points.points(game, chance.hero):
            yield PointsOffer(index, chance, ally=False)
        if chance.use == "roll" and chance.needed:
            cost = action_points.ALLY_COST * chance.needed
            rich = (game.get(Hero, each.hero) for each in game.all(ActionPoints) if each.left >= cost)
            if any(_are_allies(game, each, chance.hero, fight) for each in rich):
                yield PointsOffer(index, chance, ally=True)


def _are_allies(state: State, helper: Hero, roller: int, fight: Encounter | None) -> bool:
    """Allies are those on one side of a fight, and outside one, the players' characters."""
    if helper.id == roller or helper.incapacity or helper.retired:
        return False
    if fight and roller in fight.members:
        return helper.id in fight.sides[fight.side_of(roller)]
    return state.get(Hero, roller).player is not None


def spend(game: Game, latest: LatestAction, chance: SpendingChance, spender: Hero, amount: int) -> None:
    own = spender.id == chance.hero
    if not own and not latest.may_help(game, spender, chance):
        raise Refusal(f"{spender.name} can spend only on their own actions, or on an ally's 3D6 roll.")
    in_order = _put_back(game, latest)
    cost = amount if own else action_points.ALLY_COST * amount
    with game.within(latest.encounter.scene if latest.encounter else None):
        left = action_points.pay(game, spender, cost)
        game.emit(PointsSpent(spender.id, chance, amount, cost, left, in_order))
    spent = latest.spent | {chance.key: latest.spent.get(chance.key, 0) + amount}
    _play(game, latest.action, PointSpending(game, spent), latest.rolls, in_order=in_order)


def open_offers(game: Game, latest: LatestAction) -> list[PointsOffer]:
    """Return the offers on an action that can still be taken."""
    if _is_in_order(game, latest) or _is_untouched(game, latest):
        return list(_offers(game, latest.chances, latest.encounter))
    return []


def _is_in_order(state: State, latest: LatestAction) -> bool:
    return _checksum(state, (each.id for each in latest.before), latest.encounter) == latest.fight_checksum


def _is_untouched(state: State, latest: LatestAction) -> bool:
    return _checksum(state, latest.action.involved) == latest.involved_checksum


def _put_back(game: Game, latest: LatestAction) -> bool:
    """Undo an action. Say whether the fight is put back too, as it is when nobody has acted since."""
    fight = game.get(Encounter, latest.encounter.id) if latest.encounter else None
    in_order = _is_in_order(game, latest)
    if not in_order and not _is_untouched(game, latest):
        raise Refusal(MOVED_ON)
    for hero in latest.before:
        if in_order or hero.id in latest.action.involved:
            game.put(hero)
    if in_order and latest.encounter and fight != latest.encounter:
        deadlines.cancel(game, game.put(latest.encounter))
    return in_order
