"""What a picture of a battlefield shows. It holds only what its viewer may see."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count

from bot.games.underhive.battles.field import drawing
from bot.games.underhive.battles.field.drawing import Fume, Marker, Token, TokenState, Trail
from bot.games.underhive.battles.lookup import is_visible
from bot.games.underhive.context import Context
from bot.store.posts import Upload
from bot.ui.pictures import legible
from rules.names import fold
from rules.underhive.battle.consequences import clouds
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.liquids import River
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle, Battlefield, Cloud, Combatant
from rules.underhive.records import Fighter


class FieldPicture(Upload, tag="FieldPicture"):
    field: Field
    river: River | None
    title: str
    sides: tuple[str, ...]
    tokens: tuple[Token, ...]
    fumes: tuple[Fume, ...]
    markers: tuple[Marker, ...]
    trails: tuple[Trail, ...]

    @property
    def filename(self) -> str:
        return "field.png"

    @property
    def alt(self) -> str:
        where = ", ".join(f"{token.tag} {squares.name(token.at)}" for token in self.tokens)
        return f"The battlefield. {where}"[:1000]

    def render(self) -> bytes:
        key = drawing.Key(self.title, self.sides, self.river)
        return drawing.draw(
            self.field, key, self.tokens, fumes=self.fumes, markers=self.markers, trails=self.trails
        )


def tags(ctx: Context, combatants: list[Combatant]) -> dict[int, str]:
    """Return a short, distinct label for each fighter, from her name: Ve for Vex, J2 for Juve 2."""
    names = tuple(ctx.get(Fighter, each.id).name for each in combatants)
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


def picture(ctx: Context, battle: Battle, *, public: bool = False) -> FieldPicture | None:
    """Return the field as the caller may see it, or as everyone may."""
    battlefield = ctx.find(Battlefield, battle.battlefield)
    if battlefield is None:
        return None
    combatants = list(battlefield.last_seen) if battle.over else ctx.under(Combatant, battle.id)
    shown = [
        it
        for it in combatants
        if it.present and (battle.over or not it.hidden or (not public and is_visible(ctx, it)))
    ]
    labels, carriers = tags(ctx, combatants), {each.holder for each in battle.objectives}
    return FieldPicture(
        field=battlefield.field,
        river=battle.river,
        title="The end" if battle.over else f"Round {battle.round}",
        sides=tuple(ctx.named(side) or "" for side in battle.sides),
        tokens=tuple(_token(ctx, battle, it, labels[it.id], carrying=it.id in carriers) for it in shown),
        fumes=tuple(_fume(ctx, cloud) for cloud in battle.clouds),
        markers=tuple(Marker(it.at, it.kind, it.taken_by is not None) for it in battle.objectives if it.at),
        trails=() if battle.over else _trails(ctx, battle, combatants),
    )


def _trails(ctx: Context, battle: Battle, combatants: list[Combatant]) -> tuple[Trail, ...]:
    """Return the public moves that have just been made, up to a round's worth."""
    sides = {each.id: battle.sides.index(each.side) for each in combatants}
    public = (told.event for told in ctx.events if told.audience is None and told.scene == battle.scene)
    moves = [it for it in public if isinstance(it, events.Went) and it.fighter in sides]
    return tuple(Trail(sides[it.fighter], it.start, it.end) for it in moves[-len(combatants) :])


def _token(ctx: Context, battle: Battle, combatant: Combatant, tag: str, *, carrying: bool) -> Token:
    assert combatant.at is not None
    return Token(
        at=combatant.at,
        tag=tag,
        side=battle.sides.index(combatant.side),
        state=_state(ctx, battle, combatant),
        hidden=combatant.hidden,
        facing=combatant.watch.facing if combatant.watch else "",
        carrying=carrying,
    )


def _state(ctx: Context, battle: Battle, combatant: Combatant) -> TokenState:
    if combatant.body.health == "down":
        return "down"
    if any(ctx.catalogue.marks[key].effects.loses_turn for key in combatant.body.marks):
        return "stopped"
    return "up" if combatant.id in battle.up else ""


def _fume(ctx: Context, cloud: Cloud) -> Fume:
    mode = clouds.mode_of(ctx, cloud)
    return Fume(cloud.at, mode.blast, "gas" if mode.gas else "plasma" if mode.strength else "smoke")
