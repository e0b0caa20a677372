"""What a card does as it begins, in each turn that it runs, and as it ends.

Its effects on battles, travel and trade are read by `assessment.conditions`.
"""

from dataclasses import replace

from rules.play import Event
from rules.references import Id
from rules.underhive import gangs, injuries, trading
from rules.underhive.availability import busy
from rules.underhive.catalogue import Card, Game
from rules.underhive.keys import LooseCardKey, Spot
from rules.underhive.records import Fighter, Gang, roster
from rules.underhive.sector import attendance, hexes
from rules.underhive.sector.action import authorities
from rules.underhive.sector.cards.records import PlayedCard
from rules.underhive.sector.deck import sites
from rules.underhive.sector.land import control, exile, gang_positions
from rules.underhive.sector.maps import map_edits


class FightersAfflicted(Event, tag="FightersAfflicted"):
    """Fighters whom an event has made ill, or else `jailed`."""

    card: LooseCardKey
    fighters: tuple[Id, ...]
    jailed: bool = False


class HazardSpread(Event, tag="HazardSpread"):
    card: LooseCardKey
    spot: Spot
    owner: Id | None


def affected(game: Game, played: PlayedCard) -> list[Gang]:
    return [gang for gang in attendance.players_gangs(game) if played.gang in (None, gang.id)]


def begin(game: Game, played: PlayedCard, card: Card) -> PlayedCard:
    for gang in affected(game, played):
        trading.pay(game, gang, card.gift)
        for role in card.volunteers[: max(0, gangs.MOST_FIGHTERS - len(roster(game, gang.id)))]:
            gangs.recruit(game, gang, game.catalogue.roles[role], gang.boss)
    if played.spot:
        played = _change_the_map(game, played, card)
    if card.bail:
        played = replace(played, jailed=_jail(game, played, card))
    _infect(game, played, card)
    return played


def _change_the_map(game: Game, played: PlayedCard, card: Card) -> PlayedCard:
    here = hexes.hex_at(game, played.spot)
    if card.uncovers:
        here = game.put(replace(here, land=card.uncovers, landmark=True, dice=0))
    if card.force:
        played = replace(played, force=authorities.send(game, card.force, here, leaves=played.last).id)
    match card.hex_becomes:
        case "hazard" | "spreading_hazard":
            map_edits.declare_hazard(game, here)
            return replace(played, hazards=(here.spot,))
        case "unowned" if here.owner:
            gang_positions.give_up(game, [here])
            gang_positions.fall_back(game, here.owner, here.spot)
            exile.after_losses(game, here.owner)
        case "theirs" if played.gang:
            exile.after_losses(game, *control.hand_over(game, here, played.gang))
    return played


def _victims(game: Game, played: PlayedCard, card: Card) -> list[Fighter]:
    """Pick hirelings at random, and never more than a third of a gang. Players' characters are spared."""
    victims: list[Fighter] = []
    for gang in affected(game, played):
        free = [it for it in hexes.at_large(game, gang.id) if not it.character and not busy(game, it)]
        free = [it for it in free if all(injury.kind != card.ailment for injury in it.injuries)]
        for _ in range(min(card.victims, len(free) // 3)):
            victims.append(game.pick([each for each in free if each not in victims], "Who"))
    return victims


def _jail(game: Game, played: PlayedCard, card: Card) -> tuple[int, ...]:
    ids = tuple(game.put(replace(each, bail=card.bail, at="")).id for each in _victims(game, played, card))
    if ids:
        game.emit(FightersAfflicted(card.key, ids, jailed=True))
    return ids


def _infect(game: Game, played: PlayedCard, card: Card) -> None:
    ill = _victims(game, played, card) if card.ailment else []
    for fighter in ill:
        injuries.wound(game, fighter, card.ailment)
    if ill:
        game.emit(FightersAfflicted(card.key, tuple(each.id for each in ill)))


def carry_on(game: Game, played: PlayedCard, card: Card, order: list[int]) -> PlayedCard:
    """Run a card into another turn. Whatever moves or spreads does so now, before orders are given."""
    if played.force and not hexes.force_of(game, played.force):
        played = replace(played, force=None)
    if card.moves and (places := sites.candidates(game, card, played.gang, order)):
        played = replace(played, spot=game.pick(places, "Where").spot)
    if played.force:
        gang_positions.establish(game, played.force, played.spot)
    if card.hex_becomes == "spreading_hazard":
        played = _spread(game, played)
    _infect(game, played, card)
    return played


def _spread(game: Game, played: PlayedCard) -> PlayedCard:
    """A hazard spreads into the land of the gang that it fell on, or else into free ground."""
    sources = [spot for spot in played.hazards if hexes.hex_at(game, spot).hazard]
    around = list(dict.fromkeys(each for spot in sources for each in hexes.neighbours(game, spot)))
    places = sites.may_close(game, [each for each in around if each.owner in (None, played.gang)])
    if not places:
        return played
    there = game.pick([each for each in places if each.owner] or places, "Where")
    map_edits.declare_hazard(game, there)
    game.emit(HazardSpread(played.card, there.spot, there.owner))
    return replace(played, hazards=(*played.hazards, there.spot))


def collect_toll(game: Game, played: PlayedCard, card: Card) -> None:
    for gang in affected(game, played):
        trading.pay(game, gang, -card.toll)


def end(game: Game, played: PlayedCard, turn: int) -> None:
    """Lift its hazards and open the cells. Its force leaves as the next turn opens."""
    for spot in played.hazards:
        if (here := hexes.hex_at(game, spot)).hazard:
            map_edits.lift_hazard(game, here)
    for fighter in filter(None, (game.find(Fighter, id) for id in played.jailed)):
        game.put(replace(fighter, bail=0))
    if played.force and (force := hexes.map_state_of(game, played.force)) and force.force:
        game.put(replace(force, leaves=turn))
    game.put(replace(played, last=turn, over=True))
