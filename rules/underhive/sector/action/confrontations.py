"""The Action phase: who may fight for a hex, and how the fight is agreed."""

from dataclasses import replace

from rules import choices
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.underhive.availability import is_listed
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.setup import starting
from rules.underhive.battle.setup.staging import SEEDS, Setup
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.action.outcomes import HexAtStake
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.records import Confrontation, Terms, Turn, orders_of, require_turn


class BattleOffered(Event, tag="BattleOffered"):
    confrontation: int
    spot: str
    gang: int
    foe: int
    terms: Terms


class LeftUnfought(Event, tag="LeftUnfought"):
    spot: str
    attacker: int
    ducked: bool


class LeftUnsettled(Event, tag="LeftUnsettled"):
    """A confrontation ends with its report disputed, or with its attacker gone from the hex."""

    spot: str


class Overruled(Event, tag="Overruled"):
    """The GM has changed the sides of a confrontation round, or called it off."""

    spot: str
    attacker: int
    defender: int
    called_off: bool


ConfrontationEvent = BattleOffered | LeftUnfought | LeftUnsettled | Overruled


def unsettled(game: Game) -> list[Confrontation]:
    return [each for each in game.all(Confrontation) if not each.over]


def under_way(game: Game) -> list[Confrontation]:
    """Return those that are being fought or reported, or that a side who can fight has yet to answer."""
    return [
        clash
        for clash in unsettled(game)
        if clash.battle is not None
        or choices.pending(game, clash)
        or any(_is_unheard(game, clash, gang) for gang in clash.sides)
    ]


def _is_unheard(game: Game, clash: Confrontation, gang: int) -> bool:
    given = orders_of(game, gang)
    answered = (given and given.done == "action") or (gang, Terms("autopilot")) in clash.offers
    return not answered and bool(side(game, clash, gang))


def side(game: Game, clash: Confrontation, gang: int) -> list[Fighter]:
    """Return those who stand in the hex, and for its owner, all whom free movement could bring there."""
    ways, owns = TravelOptions(game, gang), hexes.hex_at(game, clash.spot).owner == gang
    near = (
        party
        for start, party in ways.parties.items()
        if start == clash.spot or (owns and clash.spot in ways.walk(start))
    )
    fit = (fighter for party in near for fighter in party if _may_fight(game, clash, fighter))
    return sorted(fit, key=lambda fighter: fighter.id)[: starting.MOST_IN_BATTLE // 2]


def _may_fight(game: Game, clash: Confrontation, fighter: Fighter) -> bool:
    """A character made since the confrontation was found, or her ally, has come too late for it."""
    if (fighter.character or fighter.patron) and fighter.id > clash.id:
        return False
    return not starting.why_not(game, fighter) or is_listed(fighter, choices.pending(game, clash))


def line_up(game: Game, clash: Confrontation) -> list[Fighter]:
    sides = {gang: side(game, clash, gang) for gang in clash.sides}
    for gang, fighters in sides.items():
        if not fighters:
            raise Refusal(
                f"{game.get(Gang, gang).name} has nobody who is fit, free and near enough to fight in "
                f"{clash.spot}. If that doesn't change, the confrontation goes unfought."
            )
    return [fighter for fighters in sides.values() for fighter in fighters]


def require_open(game: Game, clash: Confrontation) -> None:
    if require_turn(game).phase != "action":
        raise Refusal("Confrontations are settled in the Action phase.")
    _require_untouched(game, clash)


def _require_untouched(game: Game, clash: Confrontation) -> None:
    if clash.over:
        raise Refusal(f"The confrontation in {clash.spot} is settled already.")
    if clash.battle is not None:
        raise Refusal(f"The battle for {clash.spot} has begun. Play it out in its thread.")
    if choices.pending(game, clash):
        raise Refusal(
            f"A report from {clash.spot} is waiting to be confirmed. That has to be answered first."
        )


def offer(game: Game, clash: Confrontation, gang: int, terms: Terms) -> None:
    """Nothing is fought until both sides have asked for the same thing, and both are free to fight."""
    require_open(game, clash)
    foe = clash.foe_of(gang)
    agreed = (foe, terms) in clash.offers
    if agreed and side(game, clash, foe) and not _awaited_report(game, foe):
        fight(game, clash, terms)
        return
    if (gang, terms) in clash.offers:
        raise Refusal("The gang has offered that already. It is for the other side to answer.")
    if not side(game, clash, gang):
        raise Refusal(f"The gang has nobody who is fit, free and near enough to fight in {clash.spot}.")
    turn = require_turn(game)
    straight = terms in (Terms("mapped"), Terms("freeform"))
    binding = gang == clash.defender and straight and not _is_last_minute(game, turn)
    accepted = agreed or any((foe, ours) in clash.offers for by, ours in clash.offers if by == gang)
    challenged = not accepted and (clash.challenged or binding)
    game.put(replace(clash, offers=(*clash.offers, (gang, terms)), challenged=challenged))
    with game.within(turn.scene):
        game.emit(BattleOffered(clash.id, clash.spot, gang, foe, terms))


def _awaited_report(game: Game, gang: int) -> Confrontation | None:
    return next(
        (each for each in unsettled(game) if gang in each.sides and choices.pending(game, each)), None
    )


def _is_last_minute(game: Game, turn: Turn) -> bool:
    """Otherwise a defender could stop any count, with an offer that nobody had time to read."""
    end = max(game.under(Deadline, turn.id), key=lambda each: each.at, default=None)
    return end is not None and end.at - game.now < min(DAY, end.span // 3)


def title(game: Game, clash: Confrontation) -> str:
    return f"{clash.spot}: " + " v ".join(game.get(Gang, gang).name for gang in clash.sides)


def fight(game: Game, clash: Confrontation, terms: Terms) -> None:
    """A hex has the same ground and the same river every time that it is fought over."""
    require_open(game, clash)
    for gang in clash.sides:
        if other := _awaited_report(game, gang):
            raise Refusal(f"The report from {other.spot} may change who can fight. Have it answered first.")
    here, fighters = hexes.hex_at(game, clash.spot), line_up(game, clash)
    setup = Setup(
        terms.scenario,
        seed=None if terms.manner == "freeform" else here.id % SEEDS + 1,
        river=here.river,
        current="rolled" if here.river else "none",
        autopilot=terms.manner == "autopilot",
    )
    battle = starting.start(game, fighters, title(game, clash), stake=HexAtStake(clash.id), setup=setup)
    in_time = clash.challenged or not _is_last_minute(game, require_turn(game))
    game.put(replace(game.get(Confrontation, clash.id), battle=battle.id, challenged=in_time))


def overrule(game: Game, clash: Confrontation, *, call_off: bool) -> None:
    _require_untouched(game, clash)
    if call_off:
        game.drop(clash)
    elif hexes.hex_at(game, clash.spot).owner == clash.defender:
        raise Refusal(f"{clash.spot} has an owner, and its owner always defends it.")
    else:
        clash = game.put(replace(clash, attacker=clash.defender, defender=clash.attacker))
    with game.within(require_turn(game).scene):
        game.emit(Overruled(clash.spot, clash.attacker, clash.defender, call_off))


def close(game: Game) -> None:
    """Settle whatever is outstanding. A battle still going on is a draw, and an invader stays."""
    for clash in unsettled(game):
        if battle := game.find(Battle, clash.battle):
            _break_off(game, clash, battle)
    for clash in unsettled(game):
        if all(
            (gang, Terms("autopilot")) in clash.offers and side(game, clash, gang) for gang in clash.sides
        ):
            fight(game, clash, Terms("autopilot"))
        else:
            _leave_unfought(game, clash)


def _leave_unfought(game: Game, clash: Confrontation) -> None:
    """An attacker has played if her game's report was disputed, or taken back by the defender."""
    ducked = clash.challenged and not clash.disputed_by and clash.defender not in clash.withdrawn_by
    game.put(replace(clash, over=True, ducked=ducked))
    if clash.disputed_by or clash.spot not in hexes.parties(game, clash.attacker):
        game.emit(LeftUnsettled(clash.spot))
    else:
        game.emit(LeftUnfought(clash.spot, clash.attacker, ducked))


def _break_off(game: Game, clash: Confrontation, battle: Battle) -> None:
    """An attacker who agreed to fight, had the time, and then never took a turn, did not play."""
    attackers = [each for each in game.under(Combatant, battle.id) if each.side == clash.attacker]
    awaited = clash.challenged and any(each.id in battle.up for each in attackers)
    ducked = awaited and not any(each.acted for each in attackers)
    game.put(replace(clash, ducked=ducked))
    with game.within(battle.scene):
        aftermath.finish(game, battle, None)
    if ducked:
        game.emit(LeftUnfought(clash.spot, clash.attacker, ducked))
