"""Deeds, and changing them with Heroic Action Points.

A deed is settled at once, so that nobody waits to hear whether points will be spent. To spend them is
to put back what the deed changed and play it again with the same dice. That can be done until
somebody in it has changed.
"""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import ClassVar

from rules import deadlines
from rules.dice import Roll
from rules.errors import Refusal
from rules.herohammer import luck, phases
from rules.herohammer.heroes import Hero
from rules.herohammer.luck import HeroPoints, Luck, Opening
from rules.party import frays, sheets, turns
from rules.party.frays import Fray
from rules.party.sheets import Game
from rules.play import Event
from rules.state import Record, State
from rules.tagged import Tagged
from rules.value import Value

MOVED_ON = "Play has moved on since that roll, so points can no longer change it."


class HeroDeed(Tagged):
    """Something that `actor` does with dice."""

    needs_phase: ClassVar[bool] = True

    actor: int

    @property
    def others(self) -> tuple[int, ...]:
        """Whom it is done to."""
        return ()

    def resolve(self, game: Game, hero: Hero, luck: Luck) -> bool:
        """Play it out, and say whether that used up the Phase."""
        raise NotImplementedError


class HeroMoment(Record):
    """A character's latest deed. `before` has each sheet that it, or the turns after it, changed.

    `struck` sums up those in the deed as it left them, and `settled` all of them once the fight moved on.
    """

    deed: HeroDeed
    spent: dict[str, int]
    openings: tuple[Opening, ...]
    rolls: tuple[Roll, ...]
    before: tuple[Hero, ...]
    fray: Fray | None
    struck: int
    settled: int

    @property
    def parent(self) -> int:
        return self.deed.actor

    def may_help(self, state: State, helper: Hero, opening: Opening) -> bool:
        return opening.use == "roll" and _are_allies(state, helper, opening.hero, self.fray)


class HeroOffer(Value):
    """One button: the opening at `index`, for its own character or, at twice the cost, for an ally."""

    index: int
    opening: Opening
    ally: bool


class HeroPointsOffered(Event):
    moment: int
    offers: tuple[HeroOffer, ...]


class HeroPointsSpent(Event):
    spender: int
    opening: Opening
    amount: int
    cost: int
    left: int


def perform(game: Game, deed: HeroDeed, step: int | None = None) -> None:
    hero = game.get(Hero, deed.actor)
    if deed.needs_phase and not (hero.holding and step is None):
        turns.require_turn(game, hero, step)
    sheets.require_able(hero)
    if deed.needs_phase and hero.stunned:
        raise Refusal(f"{hero.name} is Stunned, and can only pass until the end of this Phase.")
    for other in deed.others:
        frays.require_reach(hero, game.get(Hero, other))
    befall(game, deed)


def befall(game: Game, deed: HeroDeed) -> None:
    """Play a deed without asking whether its actor is able to act."""
    _play(game, deed, Luck(game), (), in_order=True)


def play_between_phases(game: Game, deed: HeroDeed) -> None:
    """Play a deed while the fight is itself moving on, as when a Haymaker lands."""
    _play(game, deed, Luck(game), (), in_order=False, move_on=False)


def _play(
    game: Game, deed: HeroDeed, spent: Luck, kept: tuple[Roll, ...], *, in_order: bool, move_on: bool = True
) -> None:
    """A deed that is not `in_order` is played again after the fight has moved on, and takes no turn."""
    hero, fray, start = game.get(Hero, deed.actor), frays.fray_of(game, deed.actor), len(game.told)
    before, id = list(game.all(Hero)), game.new_id()
    involved = (deed.actor, *deed.others)
    with turns.involving(game, hero) if move_on else nullcontext():
        game.dice.keep(kept)
        used = deed.resolve(game, hero, spent)
        game.dice.keep(())
        if offers := tuple(_offers(game, spent.openings, fray)):
            game.tell(HeroPointsOffered(id, offers))
        if used:
            phases.use(game, hero, in_order=in_order)
        struck = _stamp(game, involved)
    for old in game.under(HeroMoment, deed.actor):
        game.drop(old)
    if spent.openings and any(each.left for each in game.all(HeroPoints)):
        rolls = kept + tuple(roll for told in game.told[start:] for roll in told.rolls if not roll.kept)
        changed = tuple(old for old in before if old.id in involved or old != game.get(Hero, old.id))
        settled = _stamp(game, (each.id for each in changed), fray) if in_order else 0
        game.put(
            HeroMoment(id, deed, spent.spent, tuple(spent.openings), rolls, changed, fray, struck, settled)
        )


def _stamp(state: State, heroes: Iterable[int], fray: Fray | None = None) -> int:
    records = [state.find(Fray, fray.id if fray else None), *(state.find(Hero, id) for id in heroes)]
    return zlib.crc32(repr(records).encode())


def _offers(game: Game, openings: Sequence[Opening], fray: Fray | None) -> Iterable[HeroOffer]:
    for index, opening in enumerate(openings):
        if 0 < opening.needed <= luck.points(game, opening.hero):
            yield HeroOffer(index, opening, ally=False)
        if opening.use == "roll" and opening.needed:
            rich = (
                each.hero for each in game.all(HeroPoints) if each.left >= luck.ALLY_COST * opening.needed
            )
            if any(_are_allies(game, game.get(Hero, id), opening.hero, fray) for id in rich):
                yield HeroOffer(index, opening, ally=True)


def _are_allies(state: State, helper: Hero, roller: int, fray: Fray | None) -> bool:
    """Allies are those on one side of a fight, and outside one, the players' characters."""
    if helper.id == roller or helper.trouble or helper.retired:
        return False
    if fray and roller in fray.members:
        return helper.id in fray.sides[fray.side_of(roller)]
    return state.get(Hero, roller).player is not None


def spend(game: Game, moment: HeroMoment, opening: Opening, spender: Hero, amount: int) -> None:
    own = spender.id == opening.hero
    if not own and not moment.may_help(game, spender, opening):
        raise Refusal(f"{spender.name} can spend only on their own deeds, or on an ally's 3D6 roll.")
    in_order = _put_back(game, moment)
    cost = amount if own else luck.ALLY_COST * amount
    with game.within(moment.fray.scene if moment.fray else None):
        game.tell(HeroPointsSpent(spender.id, opening, amount, cost, luck.pay(game, spender, cost)))
    spent = moment.spent | {opening.key: moment.spent.get(opening.key, 0) + amount}
    _play(game, moment.deed, Luck(game, spent), moment.rolls, in_order=in_order)


def _put_back(game: Game, moment: HeroMoment) -> bool:
    """Undo a deed. Say whether the fight is put back too, as it is when nobody has acted since."""
    involved = (moment.deed.actor, *moment.deed.others)
    fray = game.get(Fray, moment.fray.id) if moment.fray else None
    in_order = _stamp(game, (each.id for each in moment.before), moment.fray) == moment.settled
    if not in_order and _stamp(game, involved) != moment.struck:
        raise Refusal(MOVED_ON)
    for hero in moment.before:
        if in_order or hero.id in involved:
            game.put(hero)
    if in_order and moment.fray and fray != moment.fray:
        deadlines.cancel(game, game.put(moment.fray))
    return in_order
