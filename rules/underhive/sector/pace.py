"""Whom a phase waits for. A stepped one waits for every gang, and a brisk one for those with a decision."""

from rules.underhive import injuries
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector import attendance, open_injuries
from rules.underhive.sector.action import confrontations
from rules.underhive.sector.records import Confrontation, Turn, orders_of


def is_brisk(game: Game) -> bool:
    return settings(game).pace == "brisk"


def concerned(game: Game, turn: Turn) -> list[Gang]:
    """Return the gangs that are called to a phase as it opens."""
    if turn.phase == "movement":
        return []
    if turn.phase == "assessment" or not is_brisk(game):
        return attendance.players_gangs(game)
    return unanswered(game, turn)


def unanswered(game: Game, turn: Turn) -> list[Gang]:
    """Return the gangs that the phase has yet to hear from."""
    if turn.phase == "assessment" or not is_brisk(game):
        return attendance.unanswered(game, turn)
    deciding = _deciding(game, turn)
    gangs = ((gang, orders_of(game, gang.id)) for gang in attendance.awaited_gangs(game))
    return [gang for gang, given in gangs if gang.id in deciding and not (given and given.done == turn.phase)]


def _deciding(game: Game, turn: Turn) -> set[int]:
    """Return the gangs with something that can't wait for Assessment: a fight, or an injury to shift."""
    if turn.phase == "action":
        return {gang for each in _to_be_settled(game) for gang in each.sides}
    shifts = (each.question for each in open_injuries.waiting(game) if turn.phase == "consolidation")
    victors = (each.casualty.victor for each in shifts if isinstance(each, injuries.Shift))
    return {game.get(Fighter, id).gang for id in victors}


def _to_be_settled(game: Game) -> list[Confrontation]:
    """Return the confrontations under way, except those in which the attacker finds nobody to fight."""
    under_way = confrontations.under_way(game)
    return [it for it in under_way if it.battle is not None or confrontations.side(game, it, it.defender)]


def is_fighting(game: Game, turn: Turn) -> bool:
    """Return whether Action has a battle or a confrontation still under way."""
    if turn.phase != "action":
        return False
    if any(not battle.over for battle in game.all(Battle)):
        return True
    return bool(_to_be_settled(game) if is_brisk(game) else confrontations.under_way(game))


def all_done(game: Game, turn: Turn) -> bool:
    if turn.phase == "assessment":
        return attendance.all_done_with_orders(game)
    return not unanswered(game, turn)


def may_close(game: Game, turn: Turn) -> bool:
    """Return whether every gang is done, nobody is fighting, and the GM is not holding the phase."""
    return turn.held != turn.phase and not is_fighting(game, turn) and all_done(game, turn)


def passes(game: Game, turn: Turn) -> bool:
    """Return whether a phase closes without anyone's word. Assessment never does."""
    return is_brisk(game) and turn.phase != "assessment" and may_close(game, turn)
