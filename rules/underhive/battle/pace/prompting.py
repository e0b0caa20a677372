"""Waiting for a player: her ping, her reminder, and what happens when her time runs out."""

from rules import deadlines
from rules.underhive.battle import aftermath, events
from rules.underhive.battle.actors import Actor, everyone, update
from rules.underhive.battle.pace import clock
from rules.underhive.battle.pace.orders import Plan
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.battle.rounds import turns
from rules.underhive.catalogue import Game
from rules.underhive.records import Fighter

# Stands for the GMs among those who are hushed.
GM = 0
# Cautious fighters may never meet, so a battle that only the clock plays is given up.
MOST_ROUNDS_UNHEARD = 3


def note_activity(game: Game, battle: Battle) -> None:
    """Note that a person has given an order."""
    if battle.heard != battle.round:
        update(game, battle.id, heard=battle.round)


def on_autopilot(game: Game, battle: Battle) -> bool:
    return any(each.autopilot and each.present for each in game.under(Combatant, battle.id))


def _players(game: Game, battle: Battle) -> list[int | None]:
    return [game.get(Fighter, id).player for id in battle.up]


def start_turn_clock(game: Game, battle: Battle) -> None:
    """In a story the clock only reminds, and does so when a campaign's would run out."""
    quiet = clock.quiet_hours(game, _players(game, battle))
    due = clock.runs_out(game.now, battle.turn_hours, quiet)
    deadlines.cancel(game, battle)
    if battle.turn is not None:
        deadlines.schedule(game, battle, TimeUp(), due - game.now)
        due = clock.reminder(game.now, due, quiet)
    deadlines.schedule(game, battle, TurnReminder(), due - game.now)
    for each in quiet:
        if game.now < (morning := clock.wakes(game.now, each)) < due:
            deadlines.schedule(game, battle, QuietHoursEnd(each.member), morning - game.now)


def prompt(game: Game, battle: Battle, *, reminder: bool = False, again: bool = False) -> None:
    """Nobody is pinged in her quiet hours, or `again` for a turn that she has been told of."""
    players = _players(game, battle)
    hushed = tuple(each.member for each in clock.quiet_hours(game, players) if each.cover(game.now))
    if again:
        hushed = tuple(player or GM for player in players)
    up = tuple(zip(battle.up, players, strict=True))
    game.emit(
        events.TurnCame(battle.id, battle.step, up, reminder, deadlines.due(game, battle, TimeUp()), hushed)
    )


class QuietHoursEnd(deadlines.Alarm, tag="Morning"):
    """The ping that a member's quiet hours held back."""

    reminds = True

    member: int

    def fire(self, play: Game, subject: int) -> None:
        battle = play.get(Battle, subject)
        if hers := tuple(
            (id, self.member) for id in battle.up if play.get(Fighter, id).player == self.member
        ):
            due = deadlines.due(play, battle, TimeUp())
            play.emit(events.TurnCame(battle.id, battle.step, hers, reminder=True, by=due))


class TurnReminder(deadlines.Alarm, tag="Nudge"):
    reminds = True

    def fire(self, play: Game, subject: int) -> None:
        prompt(play, play.get(Battle, subject), reminder=True)

    def resume(self, play: Game, subject: int) -> None:
        if (battle := play.get(Battle, subject)).turn is None:
            prompt(play, battle)


class TimeUp(deadlines.Alarm, tag="TimeUp"):
    def fire(self, play: Game, subject: int) -> None:
        """A silent player's fighters act cautiously for the rest of the round, so she costs one wait."""
        battle = play.get(Battle, subject)
        if battle.round - battle.heard > MOST_ROUNDS_UNHEARD and not on_autopilot(play, battle):
            play.emit(events.Abandoned(MOST_ROUNDS_UNHEARD))
            aftermath.finish(play, battle, None)
            return
        silent = set(_players(play, battle))
        play.emit(events.TimeRanOut(battle.up))
        for actor in everyone(play, battle.id):
            due = actor.state.acted != battle.round and actor.fighter.player in silent
            if due and not actor.state.plan and not actor.state.autopilot:
                actor.change(plan=Plan((), lapsed=True))
        for id in battle.up:
            if Actor(play, id).state.began != battle.round:
                turns.begin(Actor(play, id))
        update(play, battle.id, up=())
        # The turn order winds this clock, so it can't be imported before it.
        from rules.underhive.battle.rounds.flow import play_until_prompt

        play_until_prompt(play, battle.id)

    def resume(self, play: Game, subject: int) -> None:
        prompt(play, play.get(Battle, subject))
