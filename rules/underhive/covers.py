"""What others may know of a fighter who is under cover, or whose statistics the GM keeps hidden."""

from dataclasses import replace

from rules.audience import Audience
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import WEAPONS, Catalogue, Game
from rules.underhive.records import Fighter, without


class Unmasked(Event, tag="Unmasked"):
    """A cover is blown or, with no `cover`, an NPC's statistics are opened to the table."""

    fighter: int
    role: str
    cover: str = ""


def is_hidden(fighter: Fighter) -> bool:
    return fighter.hidden and fighter.player is None


def readers(fighter: Fighter) -> Audience:
    """Return who may read her true sheet."""
    if not fighter.cover and not is_hidden(fighter):
        return None
    return () if fighter.player is None else (fighter.player,)


def cover_audience(fighter: Fighter) -> Audience:
    """Return who may know of something that would give a cover away."""
    return readers(fighter) if fighter.cover else None


def confidants(fighter: Fighter) -> Audience:
    """Return who may know of something that would give a cover away, whether or not she has one."""
    return (fighter.player,) if fighter.character and fighter.player else None


def conceals(fighter: Fighter, key: str, catalogue: Catalogue) -> bool:
    """Return whether an item is one that her cover would not account for."""
    if not fighter.cover:
        return False
    role, cover = catalogue.roles[fighter.origin], catalogue.roles[fighter.cover]
    kind = catalogue.items[key].kind
    issued = {*role.kit, *role.pistols, *(each for package in role.packages for each in package.kit)}
    unusable = kind in WEAPONS and kind not in cover.uses and key not in cover.uses
    return key in issued or unusable or (key in role.may_buy and key not in cover.may_buy)


def public_face(fighter: Fighter, catalogue: Catalogue) -> Fighter:
    """Return the fighter that others see, which is never to be saved.

    Under cover she is an ordinary one of that class, with the XP that she has earned and no advance taken.
    A hidden NPC is an ordinary one of her own class, with the weapons and armour that show on her.
    """
    if fighter.cover:
        role, cover = catalogue.roles[fighter.origin], catalogue.roles[fighter.cover]
        gained = without(fighter.kit, *role.kit)
        shown = tuple(key for key in gained if not conceals(fighter, key, catalogue))
        unseen_purchases = (catalogue.items[key] for key in without(gained, *shown) if key in role.may_buy)
        fighter = replace(
            fighter,
            origin=cover.key,
            role=cover.key,
            cover="",
            kit=cover.kit + shown,
            credits=fighter.credits
            + cover.credits
            - role.credits
            + sum(each.cost for each in unseen_purchases),
            xp=max(0, fighter.xp - fighter.starting_xp + cover.xp),
            starting_xp=cover.xp,
            bought=tuple(key for key in fighter.bought if key in shown),
            made_for={key: gun for key, gun in fighter.made_for.items() if gun in shown},
        )
    elif is_hidden(fighter):
        shown = tuple(key for key in fighter.kit if catalogue.items[key].kind in (*WEAPONS, "armour"))
        xp = catalogue.roles[fighter.origin].xp
        fighter = replace(fighter, kit=shown, xp=xp, starting_xp=xp, made_for={})
    else:
        return fighter
    return replace(fighter, skills=catalogue.roles[fighter.origin].skills, advances=(), rulings={}, notes="")


def under_cover(fighter: Fighter, catalogue: Catalogue) -> Fighter:
    """Return her cover if she has one, and otherwise herself."""
    return public_face(fighter, catalogue) if fighter.cover else fighter


def reveal(game: Game, fighter: Fighter) -> None:
    if readers(fighter) is None:
        raise Refusal(f"{fighter.name} has nothing to reveal.")
    game.put(replace(fighter, cover="", hidden=False))
    game.emit(Unmasked(fighter.id, fighter.role, fighter.cover))
