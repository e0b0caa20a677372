"""An attack outside any battle. It is rolled in public, and changes a sheet only if the GM applies it."""

from dataclasses import replace

from rules import choices
from rules.dice import Roll
from rules.errors import Refusal
from rules.play import DAY, Event, Play, drawn_rolls
from rules.underhive import advancement, gangs, injuries, succession
from rules.underhive.availability import require_free
from rules.underhive.battle.combat.action_base import FighterAction
from rules.underhive.battle.placement import entering
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.catalogue import Game
from rules.underhive.records import Body, Fighter


class Applied(Event, tag="Applied"):
    applied: bool


def roll_attack(game: Game, action: FighterAction) -> None:
    """Play an action on a copy of the campaign, and keep only its events."""
    copy = Play(game, game.catalogue, game.now, game.dice)
    before = {id: game.get(Fighter, id) for id in (action.fighter, *action.others)}
    combatants = _play(copy, action)
    # A daemon that exists only in the copy has no name to show.
    for recorded in copy.events:
        event = recorded.event
        if isinstance(event, gangs.Joined):
            event = DaemonAppeared(event.role)
        game.emit(event, rolls=recorded.rolls)
    changed = len(copy.all(Fighter)) > len(game.all(Fighter)) or any(
        each.gone
        or each.xp
        or _lasting(game, each.body) != before[each.id].body
        or copy.get(Fighter, each.id).kit != before[each.id].kit
        for each in combatants
    )
    if changed:
        options = [choices.Option("apply", "Apply"), choices.Option("leave", "Leave it")]
        fighter, question = before[action.fighter], Apply(action, drawn_rolls(copy.events))
        choices.ask(game, fighter, question, options, owner=None, default="leave", wait=7 * DAY)


class DaemonAppeared(Event, tag="Glimpsed"):
    """A daemon appeared in an attack that has not been applied."""

    role: str


def _play(game: Game, action: FighterAction) -> list[Combatant]:
    battle = game.put(Battle(game.new_id(), "", (), lone_attack=True))
    for id in dict.fromkeys((action.fighter, *action.others)):
        require_free(game, fighter := game.get(Fighter, id))
        entering.enter(game, battle, fighter, fighter.gang)
    actor = Actor(game, action.fighter)
    if not actor.can_act:
        raise Refusal(f"{actor.name} is in no state to act. Use /character rest once the scene is over.")
    action.check(actor)
    action.carry_out(actor)
    combatants = game.under(Combatant, battle.id)
    for each in combatants:
        game.put(replace(game.get(Fighter, each.id), battle=None))
    game.drop(battle, *combatants)
    return combatants


def _lasting(game: Game, body: Body) -> Body:
    """Return the body without its one-turn conditions, since outside a battle there are no turns to count."""
    return replace(body, marks=tuple(key for key in body.marks if game.catalogue.marks[key].ends != "turn"))


class Apply(choices.Question, tag="Apply"):
    action: FighterAction
    rolls: tuple[Roll, ...]

    def settle(self, play: Game, answer: str) -> None:
        """Play the action again on the real sheets, with the dice that it rolled."""
        play.emit(Applied(answer == "apply"))
        if answer != "apply":
            return
        with play.dice.replaying(self.rolls):
            combatants = _play(play, self.action)
        for each in combatants:
            fighter = play.get(Fighter, each.id)
            out = each.body.health == "out" or each.gone
            body = Body() if out else _lasting(play, each.body)
            fighter = play.put(replace(fighter, body=body, status="lost" if each.gone else fighter.status))
            if each.gone:
                play.put(replace(fighter, xp_waiting=each.xp))
            elif each.xp:
                advancement.gain_xp(play, fighter, each.xp)
            if each.body.health == "out" and not each.stunned:
                enemy = play.find(Fighter, each.victor)
                victor = each.victor if enemy and enemy.gang != fighter.gang else None
                injuries.roll(play, injuries.Casualty(each.id, victor, story=True))
        for each in combatants:
            succession.replace_if_dead(play, each.id)


class Rested(Event, tag="Rested"):
    fighter: int


def rest(game: Game, fighter: Fighter) -> None:
    require_free(game, fighter)
    if fighter.body == Body():
        raise Refusal(f"{fighter.name} has nothing to rest from.")
    game.put(replace(fighter, body=Body()))
    game.emit(Rested(fighter.id))


OutOfBattleEvent = Applied | DaemonAppeared | Rested
