"""Making a player's character. She can play at once; her options stay open until she is finished."""

from dataclasses import replace
from typing import Literal

from rules.errors import Refusal
from rules.play import Event
from rules.underhive import advancement, covers, gangs, territory, trading
from rules.underhive.availability import require_free
from rules.underhive.catalogue import Ally, Catalogue, Game, Package, Role
from rules.underhive.records import Fighter, Gang, without
from rules.underhive.sector import hexes, trade_window

# In the order of a Psyker's first two skills.
POWER_GROUPS = ("psychic", "minor")


class OptionTaken(Event, tag="OptionTaken"):
    fighter: int
    what: Literal["kit", "powers"]
    keys: tuple[str, ...]


class Finished(Event, tag="Finished"):
    fighter: int
    kit: tuple[str, ...]
    skills: tuple[str, ...]


CreationEvent = OptionTaken | Finished


def create(game: Game, gang: Gang, role: Role, player: int, name: str) -> Fighter:
    if gang.hired:
        raise Refusal(f"{gang.name} hires its fighters with its credits. Use /gang hire.")
    gangs.require_room(game, gang, role, more=1 + len(role.followers))
    fighter = gangs.enlist(game, gang, role, player, name=name)
    fighter = game.put(
        replace(fighter, character=True, credits=role.credits, unfinished=True, cover=role.cover)
    )
    gifts = () if role.cover else fighter.skills[len(role.skills) :]
    game.emit(gangs.Joined(fighter.id, gang.id, role.cover or role.key, gifts))
    for follower in role.followers:
        _attach(game, fighter, game.catalogue.roles[follower])
    if role.has_base and not hexes.is_on_map(game, gang.id):
        territory.discover(game, gang)
    return fighter


def _attach(game: Game, patron: Fighter, role: Role) -> None:
    stem = "" if gangs.is_person(role) else f"{patron.name[:35]}'s {role.name}"
    ally = gangs.recruit(game, game.get(Gang, patron.gang), role, patron.player, stem=stem)
    game.put(replace(ally, patron=patron.id))


def _require_unfinished(game: Game, fighter: Fighter) -> None:
    if not fighter.unfinished:
        raise Refusal(f"{fighter.name} is finished, so the starting options are closed.")
    require_free(game, fighter)


def _require_open(game: Game, fighter: Fighter) -> Role:
    """Return her class, or refuse if she is finished or trading is closed.

    Her options wait for trading, or she could arm against a move that has been posted.
    """
    _require_unfinished(game, fighter)
    trade_window.require_open(game, fighter.gang)
    return game.catalogue.roles[fighter.origin]


def allies_on_offer(game: Game, fighter: Fighter) -> list[Ally]:
    role = game.catalogue.roles[fighter.origin]
    prices = {ally.role: ally.price for ally in role.allies}
    taken = (each for each in game.under(Fighter, fighter.gang) if each.patron == fighter.id)
    left = role.ally_budget - sum(prices.get(each.origin, 0) for each in taken)
    return [ally for ally in role.allies if ally.price <= left]


def take_ally(game: Game, fighter: Fighter, role: str) -> None:
    _require_open(game, fighter)
    ally = next((each for each in allies_on_offer(game, fighter) if each.role == role), None)
    if ally is None:
        raise Refusal(f"{fighter.name} can't take that ally.")
    gangs.require_room(game, game.get(Gang, fighter.gang), game.catalogue.roles[role])
    _attach(game, _pay(game, fighter, ally.price), game.catalogue.roles[role])


def _pay(game: Game, fighter: Fighter, price: int) -> Fighter:
    trading.require_credits(fighter, price, "That")
    return game.put(replace(fighter, credits=fighter.credits - price))


def buy_xp(game: Game, fighter: Fighter, credits: int) -> None:
    _require_open(game, fighter)
    if credits < 1:
        raise Refusal("Spend at least 1 credit.")
    advancement.gain_xp(game, _pay(game, fighter, credits), credits)


def issued(fighter: Fighter, catalogue: Catalogue) -> tuple[str | None, Package]:
    """Return an Enforcer's present pistol and package."""
    role = catalogue.roles[fighter.origin]
    pistol = next((each for each in role.pistols if each in fighter.kit), None)
    held = (each for each in role.packages if set(each.kit) <= set(fighter.kit))
    return pistol, max(held, key=lambda package: len(package.kit), default=role.packages[0])


def issue(game: Game, fighter: Fighter, *, pistol: str | None = None, package: int | None = None) -> None:
    """Change an Enforcer's pistol or package. She has exactly one package."""
    role = _require_open(game, fighter)
    on_offer = pistol in (None, *role.pistols) and package in (None, *range(len(role.packages)))
    if not role.packages or not on_offer:
        raise Refusal(f"That isn't on offer to {fighter.name}.")
    old_pistol, old = issued(fighter, game.catalogue)
    new = old if package is None else role.packages[package]
    if pistol and new.replaces_pistol:
        raise Refusal("That package takes the place of the pistol. Choose another package first.")
    weapons = new.kit if new.replaces_pistol else (pistol or old_pistol or role.pistols[0], *new.kit)
    game.put(replace(fighter, kit=without(fighter.kit, *old.kit, old_pistol or "") + weapons))
    with game.among(covers.cover_audience(fighter)):
        game.emit(OptionTaken(fighter.id, "kit", weapons))


def powers_on_offer(role: Role, catalogue: Catalogue, group: str) -> list[str]:
    """Return a Psyker's choices for her one power ("psychic"), or her one minor power ("minor")."""
    categories = (catalogue.categories[key] for key in role.categories)
    return [skill for each in categories if each.group == group for skill in each.skills]


def choose_power(game: Game, fighter: Fighter, power: str) -> None:
    """Set a starting power. A hired Psyker may change hers until her first battle."""
    if fighter.untried:
        require_free(game, fighter)
        trade_window.require_open(game, fighter.gang)
    else:
        _require_open(game, fighter)
    for slot, group in enumerate(POWER_GROUPS):
        if power in powers_on_offer(game.catalogue.roles[fighter.origin], game.catalogue, group):
            if power in fighter.skills[2:]:
                raise Refusal(f"{fighter.name} has learnt that power already.")
            skills = (*fighter.skills[:slot], power, *fighter.skills[slot + 1 :])
            game.put(replace(fighter, skills=skills))
            with game.among(covers.cover_audience(fighter)):
                game.emit(OptionTaken(fighter.id, "powers", skills[:2]))
            return
    raise Refusal(f"That isn't on offer to {fighter.name}.")


def finish(game: Game, fighter: Fighter) -> None:
    _require_unfinished(game, fighter)
    game.put(closed(fighter))
    face = covers.public_face(fighter, game.catalogue)
    game.emit(Finished(fighter.id, face.kit, face.skills))


def closed(fighter: Fighter) -> Fighter:
    return replace(fighter, unfinished=False, bought=())
