"""Waiting for a player: her ping and her reminders."""

from rules import deadlines
from rules.play import HOUR, Event
from rules.references import Id
from rules.underhive.battle.rounds import clock
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import update
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter

# Stands for the GMs among the members who are not pinged.
GM = 0


def note_activity(game: Game, battle: Battle) -> None:
    """Note that a person has given an order."""
    if battle.last_order_round != battle.round:
        update(game, battle.id, last_order_round=battle.round)


def on_autopilot(game: Game, battle: Battle) -> bool:
    return any(each.autopilot and each.present for each in game.under(Combatant, battle.id))


def players_up(game: Game, battle: Battle) -> list[int | None]:
    return [game.get(Fighter, id).player for id in battle.up]


def runs_out_at(game: Game, battle: Battle) -> int | None:
    """Return when the turn clock runs out. A story battle has only reminders."""
    return next((it.at for it in game.under(deadlines.Deadline, battle.id) if not it.alarm.reminds), None)


def schedule_reminders(game: Game, battle: Battle, due: int, quiet: list[clock.QuietHours]) -> None:
    """Remind the players at `due`, and each one whose quiet hours end before then."""
    deadlines.schedule(game, battle, TurnReminder(), due - game.now)
    for each in quiet:
        if game.now < (morning := clock.wakes(game.now, each)) < due:
            deadlines.schedule(game, battle, QuietHoursEnd(each.member), morning - game.now)


def prompt(game: Game, battle: Battle, *, reminder: bool = False, again: bool = False) -> None:
    """Announce whose turn it is. Nobody is pinged in her quiet hours, or `again` for the same turn."""
    players = players_up(game, battle)
    unpinged = tuple(each.member for each in clock.quiet_hours(game, players) if each.cover(game.now))
    if again:
        unpinged = tuple(player or GM for player in players)
    up = tuple(zip(battle.up, players, strict=True))
    game.emit(events.TurnCame(battle.id, battle.step, up, reminder, runs_out_at(game, battle), unpinged))


class QuietHoursEnd(deadlines.Alarm, tag="Morning"):
    """The ping that a member's quiet hours held back."""

    reminds = True

    member: Id

    def fire(self, play: Game, subject: int) -> None:
        battle = play.get(Battle, subject)
        hers = tuple((id, self.member) for id in battle.up if play.get(Fighter, id).player == self.member)
        if hers:
            due = runs_out_at(play, battle)
            play.emit(events.TurnCame(battle.id, battle.step, hers, reminder=True, by=due))


class TurnReminder(deadlines.Alarm, tag="Nudge"):
    reminds = True

    def fire(self, play: Game, subject: int) -> None:
        prompt(play, battle := play.get(Battle, subject), reminder=True)
        if battle.turn is None and any(players_up(play, battle)):
            deadlines.schedule(play, battle, TellGm(), battle.turn_hours * HOUR // 2)

    def resume(self, play: Game, subject: int) -> None:
        if (battle := play.get(Battle, subject)).turn is None:
            prompt(play, battle)


class BattleStalled(Event, tag="BattleStalled"):
    in_chronicle = False

    battle: int
    silent: tuple[int, ...]


class TellGm(deadlines.Alarm, tag="BattleTellGm"):
    """Tells the GM that a story battle has stalled, since its clock never plays for anyone."""

    reminds = True

    def fire(self, play: Game, subject: int) -> None:
        battle = play.get(Battle, subject)
        if silent := tuple(id for id in battle.up if play.get(Fighter, id).player is not None):
            play.emit(BattleStalled(battle.id, silent))

    def resume(self, play: Game, subject: int) -> None:
        prompt(play, play.get(Battle, subject))
