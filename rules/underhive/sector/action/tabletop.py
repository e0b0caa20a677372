"""A confrontation that was played on a real table: one side reports it, and the other confirms."""

from dataclasses import field, replace

from rules import choices
from rules.dice import D66, Roll
from rules.errors import Refusal
from rules.play import HOUR, Event
from rules.references import Id
from rules.underhive import creation
from rules.underhive.availability import CasualtyList, busy
from rules.underhive.battle.consequences.harm import XP_FOR_A_WOUND
from rules.underhive.battle.placement import entering
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.keys import Spot
from rules.underhive.profiles import rating
from rules.underhive.records import Body, Fighter, ForTheBoss, Gang, without
from rules.underhive.sector.action import confrontations, outcomes
from rules.underhive.sector.bot_records import is_bot
from rules.underhive.sector.records import Confrontation, require_turn, unsettled
from rules.value import Value

SILENCE = 72 * HOUR


class Result(Value):
    """A tabletop result. Each wound is who dealt it and who took it. `injuries` and `survival` are dice."""

    winner: Id | None
    fighters: tuple[Id, ...]
    out: tuple[Id, ...] = ()
    wounds: tuple[tuple[Id, int], ...] = ()
    injuries: dict[Id, int] = field(default_factory=dict)
    survival: dict[Id, int] = field(default_factory=dict)
    # Each side's rating when the game was reported, so that a late answer changes no bonus.
    ratings: dict[Id, int] = field(default_factory=dict)


class Reported(Event, tag="Reported"):
    """A gang reported a tabletop result. With no gang, it is the GM's ruling."""

    spot: str
    gang: int | None
    result: Result


class ReportThrownOut(Event, tag="ReportThrownOut"):
    spot: str


class ReportWithdrawn(Event, tag="ReportWithdrawn"):
    """A report was withdrawn. With `forfeit`, the gang's count there restarts unless a result follows."""

    spot: str
    gang: int
    forfeit: bool


class DisputeUnresolved(Event, tag="DisputeUnresolved"):
    spot: str


class ReportClosed(Event, tag="ReportClosed"):
    """Action has closed before `gang` answered the report, which therefore stands."""

    spot: str
    gang: int


TabletopEvent = Reported | ReportThrownOut | ReportWithdrawn | DisputeUnresolved | ReportClosed


def report(game: Game, confrontation: Confrontation, gang: int | None, result: Result) -> None:
    """Ask the other side to confirm a result. The GM's applies at once, over any that is waiting."""
    turn = require_turn(game)
    if gang is None:
        choices.withdraw_all(game, confrontation)
    elif is_bot(game, confrontation.foe_of(gang)):
        raise Refusal("A bot can't confirm a tabletop game. Fight it here, or ask the GM to rule on it.")
    elif turn.overtime:
        raise Refusal("Action is past its deadline, so it takes no new reports. Ask the GM to rule on it.")
    confrontations.require_open(game, confrontation)
    _check(game, confrontation, result)
    _check_sides(game, confrontation, result, ruled=gang is None)
    result = replace(result, ratings=_ratings(game, confrontation))
    with game.within(turn.scene):
        game.emit(Reported(confrontation.spot, gang, result))
        if gang is None:
            _apply(game, confrontation, result)
            return
        options = [choices.Option("yes", "Confirm"), choices.Option("no", "Dispute")]
        foe = game.get(Gang, confrontation.foe_of(gang))
        question = ConfirmReport(foe.id, confrontation.id, confrontation.spot, result)
        choices.ask(game, confrontation, question, options, owner=foe.boss, wait=SILENCE)


def waiting(game: Game, confrontation: Confrontation) -> choices.Choice | None:
    return next(iter(choices.pending(game, confrontation)), None)


def reporter(confrontation: Confrontation, choice: choices.Choice) -> int | None:
    """Return the gang whose report a question is about."""
    if isinstance(choice.question, ConfirmReport):
        return confrontation.foe_of(choice.question.gang)
    return choice.question.reporter if isinstance(choice.question, JudgeReport) else None


def withdraw(game: Game, confrontation: Confrontation, choice: choices.Choice) -> None:
    """Withdraw a report. If it was a defeat, disputed or past the deadline, the gang forfeits its claim."""
    question, gang = choice.question, reporter(confrontation, choice)
    assert gang
    assert isinstance(question, ConfirmReport | JudgeReport)
    disputed, foe = isinstance(question, JudgeReport), confrontation.foe_of(gang)
    if disputed:
        confrontation = replace(confrontation, disputed_by=without(confrontation.disputed_by, foe))
    if forfeit := disputed or question.result.winner == foe or require_turn(game).overtime:
        confrontation = replace(confrontation, withdrawn_by=(*confrontation.withdrawn_by, gang))
    game.put(confrontation)
    choices.withdraw(game, choice)
    with game.within(choice.scene):
        game.emit(ReportWithdrawn(confrontation.spot, gang, forfeit))


def close(game: Game) -> None:
    """As Action closes, a report that is unanswered stands, and one that is disputed does not."""
    for confrontation in unsettled(game):
        if choice := waiting(game, confrontation):
            if isinstance(choice.question, ConfirmReport):
                game.emit(ReportClosed(confrontation.spot, choice.question.gang))
            choices.answer(game, choice, choice.default)


def _ratings(game: Game, confrontation: Confrontation) -> dict[int, int]:
    return {gang: rating(game, game.get(Gang, gang)) for gang in confrontation.sides}


def _check_sides(game: Game, confrontation: Confrontation, result: Result, *, ruled: bool) -> None:
    """Refuse a report in which a side fielded nobody, unless the GM rules a walkover."""
    fielded = {game.get(Fighter, id).gang for id in result.fighters}
    for gang in confrontation.sides:
        excused = ruled and (gang != result.winner or not confrontations.side(game, confrontation, gang))
        if gang not in fielded and not excused:
            name = game.get(Gang, gang).name
            raise Refusal(f"{name} fielded nobody in that report. A game needs fighters on both sides.")


def _check(game: Game, confrontation: Confrontation, result: Result) -> None:
    named = {*result.out, *result.survival, *(id for pair in result.wounds for id in pair)}
    for id in named - set(result.fighters):
        raise Refusal(f"{game.get(Fighter, id).name} is in the report, but is down as not taking part.")
    if result.winner not in (None, *confrontation.sides):
        raise Refusal("The winner has to be one of the two sides.")
    for one, other in ((game.get(Fighter, id) for id in pair) for pair in result.wounds):
        if one.gang == other.gang:
            raise Refusal(f"{one.name} and {other.name} are on one side. List only wounds on enemies.")
    for id, roll in result.injuries.items():
        if id not in result.out:
            raise Refusal(f"{game.get(Fighter, id).name} has an injury roll, but is not down as Out.")
        if roll not in D66:
            raise Refusal(f"{roll} is not a D66 roll. Each digit is 1 to 6, like 34.")
    for roll in result.survival.values():
        if not 1 <= roll <= 6:
            raise Refusal(f"The roll for surviving is one D6, which can't show {roll}.")


class ConfirmReport(ForTheBoss, CasualtyList, tag="ConfirmReport"):
    confrontation: Id
    spot: Spot
    result: Result

    def lists(self, fighter: int) -> bool:
        return fighter in self.result.out

    def settle(self, play: Game, answer: str) -> None:
        confrontation = play.get(Confrontation, self.confrontation)
        if answer == "yes":
            _apply(play, confrontation, self.result)
            return
        play.put(replace(confrontation, disputed_by=(*confrontation.disputed_by, self.gang)))
        options = [
            choices.Option("yes", "It stands"),
            choices.Option("no", "Throw it out"),
            choices.Option("open", "No ruling"),
        ]
        question = JudgeReport(self.confrontation, self.spot, self.result, confrontation.foe_of(self.gang))
        choices.ask(play, confrontation, question, options, owner=None, default="open", wait=SILENCE)


class JudgeReport(choices.Question, CasualtyList, tag="JudgeReport"):
    confrontation: Id
    spot: Spot
    result: Result
    reporter: Id | None = None

    def lists(self, fighter: int) -> bool:
        return fighter in self.result.out

    def settle(self, play: Game, answer: str) -> None:
        confrontation = play.get(Confrontation, self.confrontation)
        if answer == "yes":
            _apply(play, confrontation, self.result)
        elif answer == "no":
            play.put(replace(confrontation, disputed_by=()))
            play.emit(ReportThrownOut(confrontation.spot))
        else:
            play.emit(DisputeUnresolved(confrontation.spot))


def _apply(game: Game, confrontation: Confrontation, result: Result) -> None:
    """Build the finished battle from a report, and settle it like any other."""
    game.put(replace(confrontation, disputed_by=(), withdrawn_by=()))
    listed = filter(None, (game.find(Fighter, id) for id in result.fighters))
    fighters = [each for each in listed if each.id not in result.out or not busy(game, each)]
    battle = Battle(
        game.new_id(),
        confrontations.title(game, confrontation),
        confrontation.sides,
        require_turn(game).number,
        ratings=result.ratings or _ratings(game, confrontation),
        over=True,
        winner=result.winner,
        stake=outcomes.HexAtStake(confrontation.id),
    )
    game.put(battle)
    for gang in confrontation.sides:
        entering.miss_battle(game, gang, called=())
        entering.spend_warning(game, gang)
    for fighter in fighters:
        game.put(replace(creation.closed(game.get(Fighter, fighter.id)), untried=False))
    rolled = {each.id: _table_dice(result, each.id) for each in fighters}
    combatants = [_final_state(each, fighters, battle, result) for each in fighters]
    aftermath.settle(game, battle, combatants, rolled)


def _final_state(fighter: Fighter, fighters: list[Fighter], battle: Battle, result: Result) -> Combatant:
    """Return her state at the end. Her victor is the last to wound her, or else the first enemy."""
    foes = [dealer for dealer, victim in reversed(result.wounds) if victim == fighter.id]
    foes += [each.id for each in fighters if each.gang != fighter.gang]
    return Combatant(
        fighter.id,
        battle.id,
        fighter.gang,
        Body("out" if fighter.id in result.out else "up"),
        xp=XP_FOR_A_WOUND * sum(dealer == fighter.id for dealer, _ in result.wounds),
        victor=next(iter(foes), None),
    )


def _table_dice(result: Result, id: int) -> list[Roll]:
    injury = [Roll("Serious injury", 6, divmod(result.injuries[id], 10))] if id in result.injuries else []
    return injury + ([Roll("Survived", 6, (result.survival[id],))] if id in result.survival else [])
