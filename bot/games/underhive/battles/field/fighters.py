"""How each fighter looks as a token: her label, her icon or portrait, her wounds and her state."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count

from PIL import Image, ImageOps

from bot.games.underhive.battles.field.art.parts import Icon, Token, TokenState
from bot.games.underhive.context import Context
from bot.ui.pictures import legible, open_stored, stored
from rules.names import fold
from rules.portraits import portrait_of
from rules.underhive import covers
from rules.underhive.battle.combat import casting
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Catalogue
from rules.underhive.records import Body, Fighter

PORTRAIT_SIDE = 48
# By kind of weapon, with the one that says most about her first.
WEAPON_ICONS: dict[str, Icon] = {"heavy": "heavy", "special": "special", "basic": "rifle", "pistol": "pistol"}


def tags(ctx: Context, combatants: Sequence[Combatant]) -> dict[int, str]:
    """Return a short label for each fighter, from her name: Ve for Vex, J2 for Juve 2."""
    fighters = (ctx.find(Fighter, each.id) for each in combatants)
    names = tuple(each.name if each else "" for each in fighters)
    return {each.id: tag for each, tag in zip(combatants, _tags(names), strict=True)}


@lru_cache(maxsize=256)
def _tags(names: tuple[str, ...]) -> tuple[str, ...]:
    given: list[str] = []
    for name in names:
        given.append(next(tag for tag in _possible_tags(name) if tag not in given))
    return tuple(given)


def _possible_tags(name: str) -> Iterator[str]:
    """Follow her initial with her number or last initial, or else a letter of her name, or else a count."""
    words = ("".join(filter(str.isalnum, word)) for word in fold(legible(name)).split())
    first, *rest = list(filter(None, words)) or ["?"]
    last = [word[-2:] if word.isdigit() else word[0].upper() for word in rest[-1:]]
    return (first[0].upper() + second for second in chain(last, first[1:], [""], map(str, count(1))))


def token(ctx: Context, battle: Battle, combatant: Combatant, tag: str, at: Square) -> Token:
    fighter, portrait = ctx.find(Fighter, combatant.id), portrait_of(ctx, combatant.id)
    body = combatant.body
    return Token(
        at=at,
        tag=tag,
        side=battle.sides.index(combatant.side),
        state=state(ctx.catalogue, body) or ("up" if combatant.id in battle.up else ""),
        hidden=combatant.hidden,
        facing=combatant.watch.facing if combatant.watch else "",
        carrying=any(each.holder == combatant.id for each in battle.objectives),
        icon=icon(ctx.catalogue, fighter) if fighter and not combatant.wild else "beast",
        wounds=body.wounds_lost + body.flesh_wounds,
        portrait=_thumbnail(portrait.image) if portrait else "",
    )


def state(catalogue: Catalogue, body: Body) -> TokenState:
    if body.health == "down":
        return "down"
    marks = (catalogue.marks[key] for key in body.marks if key in catalogue.marks)
    return "stopped" if any(mark.effects.loses_turn for mark in marks) else ""


def icon(catalogue: Catalogue, fighter: Fighter) -> Icon:
    """Return the icon of a Leader or a psyker, or else that of her biggest weapon, as all know her."""
    fighter = covers.public_face(fighter, catalogue)
    if catalogue.roles[fighter.role].rank == "leader":
        return "leader"
    if casting.powers(fighter, catalogue):
        return "psyker"
    kinds = {catalogue.items[key].kind for key in fighter.kit}
    return next((icon for kind, icon in WEAPON_ICONS.items() if kind in kinds), "blade")


@lru_cache(maxsize=256)
def _thumbnail(portrait: str) -> str:
    """Return a portrait at the size of a token, since every post that waits to be sent holds a copy."""
    try:
        with open_stored(portrait) as image:
            square = ImageOps.fit(image.convert("RGBA"), (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.2))
    except (OSError, ValueError, Image.DecompressionBombError):
        # An imported portrait may be damaged, which must not stop the battle.
        return ""
    backed = Image.alpha_composite(Image.new("RGBA", square.size, "gray"), square)
    return stored(backed.convert("RGB"), quality=80, method=0)
