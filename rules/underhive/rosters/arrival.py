"""An imported gang that is waiting for a GM's approval."""

from dataclasses import replace

from rules import choices, names
from rules.audience import Member
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.references import Id, Player, SafeText
from rules.underhive import gangs
from rules.underhive.catalogue import Game
from rules.underhive.houserules.records import Pending, edition
from rules.underhive.records import Fighter, Gang, Territory
from rules.underhive.sector.maps import setup
from rules.value import Value


class Roster(Value):
    """A gang read from a sheet, with no ids yet. `notes` say what was made of the sheet."""

    gang: Gang
    fighters: tuple[Fighter, ...]
    lands: tuple[SafeText, ...] = ()
    notes: tuple[SafeText, ...] = ()


class Arrival(Pending, tag="Arrival"):
    """An uploaded roster that waits for a yes. With no `boss`, the gang is to be the GM's."""

    boss: Player | None
    roster: Roster

    @property
    def scope(self) -> int:
        return self.id


class GangImported(Event, tag="GangImported"):
    gang: int
    boss: int | None
    fighters: int


class TurnedAway(Event, tag="TurnedAway"):
    member: int


class Admission(choices.Question, tag="Admission"):
    arrival: Id
    member: Id

    def settle(self, play: Game, answer: str) -> None:
        arrival = play.find(Arrival, self.arrival)
        if answer == "yes":
            admit(play, current(play, self.arrival))
            return
        if arrival:
            play.drop(arrival)
        play.emit(TurnedAway(self.member))


def current(game: Game, id: int) -> Arrival:
    arrival = game.find(Arrival, id)
    if arrival is None:
        raise Refusal("That sheet has been imported or replaced already, so nothing changed.")
    if arrival.edition != edition(game):
        raise Refusal("The house rules have changed since that sheet was read. It has to be uploaded again.")
    return arrival


def announce(game: Game, member: Member, boss: Member | None, roster: Roster) -> Arrival:
    """Store a member's sheet, in place of any earlier one of hers."""
    for earlier in game.under(Arrival, member.id):
        choices.withdraw_all(game, earlier)
        game.drop(earlier)
    return game.put(Arrival(game.new_id(), member.id, edition(game), boss.id if boss else None, roster))


def apply_to_join(game: Game, arrival: Arrival) -> None:
    if choices.pending(game, arrival):
        raise Refusal("The GM has been asked already, and has yet to answer.")
    options = [choices.Option("yes", "Let it in"), choices.Option("no", "Turn it away")]
    question = Admission(arrival.id, arrival.member)
    choices.ask(game, arrival, question, options, owner=None, default="no", wait=7 * DAY)


def admit(game: Game, arrival: Arrival) -> None:
    """Add the gang to the campaign. If it lists no territories, it rolls for them."""
    roster, first = arrival.roster, len(game.events)
    gang = gangs.found(game, roster.gang.name, roster.gang.house, game.find(Member, arrival.boss))
    imported = GangImported(gang.id, gang.boss, len(roster.fighters))
    game.replace_event(first, replace(game.events[first], event=imported))
    sent = roster.gang
    gang = game.put(replace(gang, hired=True, credits=sent.credits, stash=sent.stash, notes=sent.notes))
    for fighter, name in zip(roster.fighters, free_names(game, roster), strict=True):
        game.put(replace(fighter, id=game.new_id(), name=name, gang=gang.id, player=gang.boss))
    for kind in roster.lands:
        game.put(Territory(game.new_id(), gang.id, kind))
    if not roster.lands:
        gangs.roll_starting_territories(game, gang)
    choices.withdraw_all(game, arrival)
    game.drop(arrival)
    setup.welcome(game)


def free_names(game: Game, roster: Roster) -> list[str]:
    """Return the roster's names, with a number added to any that the campaign has already."""
    taken = set(map(names.fold, gangs.fighter_names(game)))
    found = [fighter.name for fighter in roster.fighters]
    for at, name in enumerate(found):
        if names.fold(name) in taken:
            found[at] = names.spare_name(name, [*taken, *found])
    return found
