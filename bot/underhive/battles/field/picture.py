"""What a picture of a battlefield shows. It holds only what its viewer may see."""

from bot.store.posts import Upload
from bot.store.visit import Visit
from bot.ui.pictures import legible
from bot.underhive.battles.field import drawing
from bot.underhive.battles.field.drawing import Fume, Marker, Token
from bot.underhive.battles.lookup import is_visible
from rules.names import fold
from rules.underhive.battle import events
from rules.underhive.battle.combat import clouds
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.layout import Field
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.records import Battle, Battlefield, Cloud, Combatant
from rules.underhive.battle.rivers.liquids import River
from rules.underhive.records import Fighter


class FieldPicture(Upload):
    field: Field
    river: River | None
    title: str
    sides: tuple[str, ...]
    tokens: tuple[Token, ...]
    fumes: tuple[Fume, ...]
    markers: tuple[Marker, ...]
    # The moves that have just been made: a side, and two squares.
    trails: tuple[tuple[int, Square, Square], ...]

    @property
    def filename(self) -> str:
        return "field.png"

    @property
    def alt(self) -> str:
        where = ", ".join(f"{token.tag} {squares.name(token.at)}" for token in self.tokens)
        return f"The battlefield. {where}"[:1000]

    def render(self) -> bytes:
        return drawing.draw(
            self.field, self.river, self.title, self.sides, self.tokens, self.fumes, self.markers, self.trails
        )


def tags(visit: Visit, combatants: list[Combatant]) -> dict[int, str]:
    """Give each fighter a short label of her own, from her name: Ve for Vex, J2 for Juve 2."""
    given: dict[str, int] = {}
    for each in combatants:
        name = fold(legible(visit.get(Fighter, each.id).name))
        words = list(filter(None, ("".join(filter(str.isalnum, word)) for word in name.split()))) or ["?"]
        first, last = words[0], words[-1]
        seconds = [last[-2:] if last.isdigit() else last[0].upper()] * (len(words) > 1) + [*first[1:], ""]
        wanted = (first[0].upper() + second for second in (*seconds, *map(str, range(1, 200))))
        given[next(tag for tag in wanted if tag not in given)] = each.id
    return {id: tag for tag, id in given.items()}


def picture(visit: Visit, battle: Battle, *, public: bool = False) -> FieldPicture | None:
    """Give the field as the caller may see it, or as everyone may."""
    battlefield = visit.find(Battlefield, battle.battlefield)
    if battlefield is None:
        return None
    combatants = list(battlefield.last_seen) if battle.over else visit.under(Combatant, battle.id)
    shown = [
        it
        for it in combatants
        if it.present and (battle.over or not it.hidden or (not public and is_visible(visit, it)))
    ]
    labels, carriers = tags(visit, combatants), {each.holder for each in battle.objectives}
    sides = {each.id: battle.sides.index(each.side) for each in combatants}
    moves = (told.event for told in visit.told if told.audience is None and told.scene == battle.scene)
    trails = [
        (sides[it.fighter], it.start, it.end)
        for it in moves
        if isinstance(it, events.Went) and it.fighter in sides
    ]
    return FieldPicture(
        battlefield.field,
        battle.river,
        "The end" if battle.over else f"Round {battle.round}",
        tuple(visit.named(side) or "" for side in battle.sides),
        tuple(_token(visit, battle, it, labels[it.id], carrying=it.id in carriers) for it in shown),
        tuple(_fume(visit, cloud) for cloud in battle.clouds),
        tuple(Marker(it.at, it.kind, it.taken_by is not None) for it in battle.objectives if it.at),
        () if battle.over else tuple(trails[-len(combatants) :]),
    )


def _token(visit: Visit, battle: Battle, combatant: Combatant, tag: str, *, carrying: bool) -> Token:
    assert combatant.at is not None
    marks = visit.catalogue.marks
    stopped = any(marks[key].effects.loses_turn for key in combatant.body.marks)
    return Token(
        combatant.at,
        tag,
        battle.sides.index(combatant.side),
        "down"
        if combatant.body.health == "down"
        else "stopped"
        if stopped
        else "up"
        if combatant.id in battle.up
        else "",
        combatant.hidden,
        combatant.watch.facing if combatant.watch else "",
        carrying,
    )


def _fume(visit: Visit, cloud: Cloud) -> Fume:
    mode = clouds.mode_of(visit, cloud)
    return Fume(cloud.at, mode.blast, "gas" if mode.gas else "plasma" if mode.strength else "smoke")
