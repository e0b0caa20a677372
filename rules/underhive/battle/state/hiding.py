"""Hiding, and being noticed. What a hidden fighter does is shown only to her side."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager

from rules.errors import Refusal
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.state import events, places, positions
from rules.underhive.battle.state.actors import Actor, on_side
from rules.underhive.battle.state.records import Combatant
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter


def insiders(game: Game, combatant: Combatant) -> tuple[int, ...]:
    """Return the gangs on her side."""
    side = on_side(game, combatant.battle, combatant.side)
    return tuple(dict.fromkeys(game.get(Fighter, each.id).gang for each in side))


def privately_if_hidden(actor: Actor) -> AbstractContextManager[None]:
    """Keep a block to her side, if she is hidden."""
    return actor.game.among(insiders(actor.game, actor.state) if actor.state.hidden else None)


def require_able(actor: Actor) -> None:
    if actor.foes:
        raise Refusal(f"{actor.name} is fighting hand to hand, and can't hide. Use /melee.")
    if actor.state.gait != "still" and not actor.has.dives:
        raise Refusal(f"Hiding takes a whole turn, and {actor.name} has begun this one. Hide next turn.")
    if not positions.by_cover(actor):
        raise Refusal(f"{actor.name} needs cover to hide behind. Move beside some, and hide next turn.")
    if actor.mapped and (foe := _noticer(actor, actor.at, places.known(actor))):
        raise Refusal(f"{foe.name} is close enough to notice {actor.name}. Move further off first.")


def hide(actor: Actor) -> None:
    actor.change(hidden=True)
    actor.game.emit(events.Hid(actor.id))
    if actor.mapped:
        notice_foes(actor)


def reveal(actor: Actor, by: Actor | None = None) -> None:
    if actor.state.hidden:
        actor.change(hidden=False)
        actor.game.emit(events.Revealed(actor.id, by.id if by else None, actor.state.at))


def notices(observer: Actor, quarry: Actor, metres: float) -> bool:
    """A standing fighter notices a hidden one from strictly closer than her own Initiative in metres."""
    keenness = observer.stats.initiative * (1 + observer.has.spotting) / (2 if quarry.has.sneaks else 1)
    return observer.state.standing and metres < keenness


def _noticer(actor: Actor, square: Square, among: Mapping[Square, Combatant]) -> Actor | None:
    terrain, side = actor.terrain, actor.state.side
    foes = ((Actor(actor.game, each.id), at) for at, each in among.items() if each.side != side)
    return next((foe for foe, at in foes if notices(foe, actor, terrain.distance(at, square))), None)


def _sightings(actor: Actor, square: Square) -> Iterator[tuple[Actor, Actor]]:
    """Yield each hidden fighter who is noticed when she stands on this square, and who notices her."""
    others, terrain, me = places.others(actor), actor.terrain, actor.state
    if me.hidden and (foe := _noticer(actor, square, others)):
        yield actor, foe
    for at, each in others.items():
        if each.hidden and each.side != me.side:
            quarry = Actor(actor.game, each.id)
            if notices(actor, quarry, terrain.distance(square, at)):
                yield quarry, actor


def would_notice(actor: Actor, square: Square) -> bool:
    return any(_sightings(actor, square))


def notice_foes(actor: Actor) -> None:
    """On a map, settle who notices whom, now that she is on this square."""
    if not any(each.hidden for each in actor.game.under(Combatant, actor.state.battle)):
        return
    for quarry, observer in _sightings(actor, actor.at):
        reveal(quarry, observer)


def stays_in_cover(actor: Actor, way: list[Square]) -> bool:
    """Return whether a way ends beside cover, and crosses no open ground in sight of a known foe."""
    terrain, foes = actor.terrain, [at for at, each in places.known_foes(actor).items() if each.standing]
    exposed = (
        terrain.cover(foe, square) == "none" and terrain.sees(foe, square)
        for square in way
        if not terrain.shelter(square)
        for foe in foes
    )
    return terrain.can_hide(way[-1]) and not any(exposed)


def require_searchable(actor: Actor, quarry: Actor) -> None:
    if actor.mapped:
        raise Refusal("On a map, a fighter notices hidden foes by herself. Move closer.")
    if not quarry.state.hidden or not actor.is_enemy(quarry):
        raise Refusal(f"{quarry.name} isn't hiding from {actor.name}.")


def search(actor: Actor, quarry: Actor, metres: int) -> None:
    """Look for a hidden foe in freeform, from the distance that the searcher's player gives."""
    if notices(actor, quarry, metres):
        reveal(quarry, actor)
    else:
        actor.game.emit(events.Searched(actor.id, quarry.id))
