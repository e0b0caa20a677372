"""The Action phase: who may fight for a hex, and how the fight is agreed."""

from dataclasses import replace

from rules import choices
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.state import State
from rules.underhive.availability import is_listed
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.setup import starting
from rules.underhive.battle.state.actors import on_side
from rules.underhive.battle.state.records import Battle
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.action import grounds
from rules.underhive.sector.action.outcomes import HexAtStake
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.bot_records import is_bot
from rules.underhive.sector.cards.records import plays_itself, runs_itself
from rules.underhive.sector.records import Confrontation, Terms, Turn, orders_of, require_turn, unsettled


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


def under_way(game: Game) -> list[Confrontation]:
    """Return those that are being fought or reported, or that a side who can fight has yet to answer."""
    return [
        confrontation
        for confrontation in unsettled(game)
        if confrontation.battle is not None
        or choices.pending(game, confrontation)
        or any(_is_awaited(game, confrontation, gang) for gang in confrontation.sides)
    ]


def _is_awaited(game: Game, confrontation: Confrontation, gang: int) -> bool:
    given = orders_of(game, gang)
    answered = (given and given.done == "action") or (gang, Terms("autopilot")) in confrontation.offers
    return not answered and bool(side(game, confrontation, gang))


def side(game: Game, confrontation: Confrontation, gang: int) -> list[Fighter]:
    """Return those who stand in the hex, and for its owner, all whom free movement could bring there."""
    travel, owns = TravelOptions(game, gang), hexes.hex_at(game, confrontation.spot).owner == gang
    near = (
        party
        for start, party in travel.parties.items()
        if start == confrontation.spot or (owns and confrontation.spot in travel.walk(start))
    )
    fit = (fighter for party in near for fighter in party if _may_fight(game, confrontation, fighter))
    return sorted(fit, key=lambda fighter: fighter.id)[: starting.MOST_IN_BATTLE // 2]


def _may_fight(game: Game, confrontation: Confrontation, fighter: Fighter) -> bool:
    """Return whether she may take part. A character or ally made since it was found may not."""
    if (fighter.character or fighter.patron) and fighter.id > confrontation.id:
        return False
    return not starting.why_not(game, fighter) or is_listed(fighter, choices.pending(game, confrontation))


def line_up(game: Game, confrontation: Confrontation) -> list[Fighter]:
    sides = {gang: side(game, confrontation, gang) for gang in confrontation.sides}
    for gang, fighters in sides.items():
        if not fighters:
            raise Refusal(
                f"{game.get(Gang, gang).name} has nobody who is fit, free and near enough to fight in "
                f"{confrontation.spot}. If that doesn't change, the confrontation goes unfought."
            )
    return [fighter for fighters in sides.values() for fighter in fighters]


def require_open(game: Game, confrontation: Confrontation) -> None:
    if require_turn(game).phase != "action":
        raise Refusal("Confrontations are settled in the Action phase.")
    _require_untouched(game, confrontation)


def _require_untouched(game: Game, confrontation: Confrontation) -> None:
    if confrontation.over:
        raise Refusal(f"The confrontation in {confrontation.spot} is settled already.")
    if confrontation.battle is not None:
        raise Refusal(f"The battle for {confrontation.spot} has begun. Play it out in its thread.")
    if choices.pending(game, confrontation):
        raise Refusal(
            f"A report from {confrontation.spot} is waiting to be confirmed. That has to be answered first."
        )


def would_accept(state: State, confrontation: Confrontation, gang: int, terms: Terms) -> bool:
    """Return whether a gang agrees. A bot takes any terms, and a force that runs itself all but freeform."""
    unattended = runs_itself(state, gang) and terms.manner != "freeform"
    return (gang, terms) in confrontation.offers or is_bot(state, gang) or unattended


def offer(game: Game, confrontation: Confrontation, gang: int, terms: Terms) -> None:
    """Offer battle. It starts once both sides have asked for the same terms, and are free to fight."""
    require_open(game, confrontation)
    foe = confrontation.foe_of(gang)
    agreed = would_accept(game, confrontation, foe, terms)
    if agreed and side(game, confrontation, foe) and not _awaited_report(game, foe):
        fight(game, confrontation, terms)
        return
    if (gang, terms) in confrontation.offers:
        raise Refusal("The gang has offered that already. It is for the other side to answer.")
    if not side(game, confrontation, gang):
        raise Refusal(
            f"The gang has nobody who is fit, free and near enough to fight in {confrontation.spot}."
        )
    turn = require_turn(game)
    straight = terms in (Terms("mapped"), Terms("freeform"))
    binding = gang == confrontation.defender and straight and not _is_last_minute(game, turn)
    accepted = agreed or any(
        (foe, ours) in confrontation.offers for by, ours in confrontation.offers if by == gang
    )
    challenged = not accepted and (confrontation.challenged or binding)
    game.put(replace(confrontation, offers=(*confrontation.offers, (gang, terms)), challenged=challenged))
    with game.within(turn.scene):
        game.emit(BattleOffered(confrontation.id, confrontation.spot, gang, foe, terms))


def _awaited_report(game: Game, gang: int) -> Confrontation | None:
    return next((it for it in unsettled(game) if gang in it.sides and choices.pending(game, it)), None)


def _is_last_minute(game: Game, turn: Turn) -> bool:
    """Return whether the phase is so near its end that an attacker may not see an offer in time."""
    end = max(game.under(Deadline, turn.id), key=lambda each: each.at, default=None)
    return end is not None and end.at - game.now < min(DAY, end.span // 3)


def title(game: Game, confrontation: Confrontation) -> str:
    return f"{confrontation.spot}: " + " v ".join(game.get(Gang, gang).name for gang in confrontation.sides)


def fight(game: Game, confrontation: Confrontation, terms: Terms) -> None:
    """Start the battle. A hex has the same field and river every time."""
    require_open(game, confrontation)
    for gang in confrontation.sides:
        if other := _awaited_report(game, gang):
            raise Refusal(f"The report from {other.spot} may change who can fight. Have it answered first.")
    here, fighters = hexes.hex_at(game, confrontation.spot), line_up(game, confrontation)
    setup, stake = grounds.setup_for(game, here, terms), HexAtStake(confrontation.id)
    battle = starting.start(game, fighters, title(game, confrontation), stake=stake, setup=setup)
    in_time = confrontation.challenged or not _is_last_minute(game, require_turn(game))
    game.put(replace(game.get(Confrontation, confrontation.id), battle=battle.id, challenged=in_time))


def overrule(game: Game, confrontation: Confrontation, *, call_off: bool) -> None:
    _require_untouched(game, confrontation)
    if call_off:
        game.drop(confrontation)
    elif hexes.hex_at(game, confrontation.spot).owner == confrontation.defender:
        raise Refusal(f"{confrontation.spot} has an owner, and its owner always defends it.")
    else:
        attacker, defender = confrontation.sides
        confrontation = game.put(replace(confrontation, attacker=defender, defender=attacker))
    with game.within(require_turn(game).scene):
        game.emit(Overruled(confrontation.spot, confrontation.attacker, confrontation.defender, call_off))


def close(game: Game) -> None:
    """Settle whatever is outstanding. A battle still going on is a draw, and an invader stays.

    Ignoring a bot does not put it off: the autopilot fights it.
    """
    for confrontation in unsettled(game):
        if battle := game.find(Battle, confrontation.battle):
            _break_off(game, confrontation, battle)
    for confrontation in unsettled(game):
        agreed = all((gang, Terms("autopilot")) in confrontation.offers for gang in confrontation.sides)
        with_a_bot = any(plays_itself(game, gang) for gang in confrontation.sides)
        if (agreed or with_a_bot) and all(side(game, confrontation, gang) for gang in confrontation.sides):
            fight(game, confrontation, Terms("autopilot"))
        else:
            _leave_unfought(game, confrontation)


def _leave_unfought(game: Game, confrontation: Confrontation) -> None:
    """End a confrontation with no result. A disputed or withdrawn report counts as the attacker playing."""
    played = confrontation.disputed_by or confrontation.defender in confrontation.withdrawn_by
    ducked = confrontation.challenged and not played
    game.put(replace(confrontation, over=True, ducked=ducked))
    if confrontation.disputed_by or confrontation.spot not in hexes.parties(game, confrontation.attacker):
        game.emit(LeftUnsettled(confrontation.spot))
    else:
        game.emit(LeftUnfought(confrontation.spot, confrontation.attacker, ducked))


def _break_off(game: Game, confrontation: Confrontation, battle: Battle) -> None:
    """End a battle as a draw. An attacker who had time but took no turn counts as not playing."""
    attackers = on_side(game, battle.id, confrontation.attacker)
    awaited = confrontation.challenged and any(each.id in battle.up for each in attackers)
    ducked = awaited and not any(each.acted for each in attackers)
    game.put(replace(confrontation, ducked=ducked))
    with game.within(battle.scene):
        aftermath.finish(game, battle, None)
    if ducked:
        game.emit(LeftUnfought(confrontation.spot, confrontation.attacker, ducked))
