"""Errands between battles: downtime that the GM approves in story play, and orders in campaign turns."""

from dataclasses import replace
from typing import Annotated

from rules import choices
from rules.dice import Chart
from rules.errors import Refusal
from rules.play import DAY, Event
from rules.references import EntryRef, Id
from rules.underhive import gangs, territory, trading
from rules.underhive.availability import require_finished, require_free
from rules.underhive.battle.setup import starting
from rules.underhive.catalogue import Game
from rules.underhive.profiles import is_ganger
from rules.underhive.records import Fighter, Gang, roster, without
from rules.underhive.sector.consolidation import income
from rules.underhive.sector.records import Task, current_turn

RECRUITS = Chart({3: "", 6: "juve", 7: "ganger"})
COMPLICATIONS = Chart({2: "shoot-out", 3: "stalker", 4: "shakedown", 5: "robbed", 6: "bad air"})
TROUBLEMAKERS = "Underhive Scum"


class SetOut(Event, tag="SetOut"):
    fighter: int
    task: Task
    approved: bool = True


class FoundNothing(Event, tag="FoundNothing"):
    fighter: int
    task: Task


class ComplicationRolled(Event, tag="Complicated"):
    """An errand's roll for `trouble`, empty if there was none. `lost` is an item, or a number of credits."""

    fighter: int
    trouble: str
    lost: str = ""


ErrandEvent = SetOut | FoundNothing | ComplicationRolled


def recruit(game: Game, fighter: Fighter) -> None:
    """Roll for a recruit, at +1 for a Ganger."""
    gang, ease = game.get(Gang, fighter.gang), is_ganger(fighter, game.catalogue)
    role = RECRUITS[game.dice.die("Recruiting", why="+1" if ease else "") + ease]
    if role and len(roster(game, gang.id)) < gangs.MOST_FIGHTERS:
        gangs.recruit(game, gang, game.catalogue.roles[role], fighter.player)
    else:
        game.emit(FoundNothing(fighter.id, "recruit"))


def explore(game: Game, fighter: Fighter, needs: int) -> None:
    if game.dice.at_least(needs, "Exploring"):
        territory.discover(game, game.get(Gang, fighter.gang))
    else:
        game.emit(FoundNothing(fighter.id, "explore"))


def request(game: Game, fighter: Fighter, task: Task, land: str | None, *, approved: bool) -> None:
    if current_turn(game):
        raise Refusal("In campaign turns these errands are orders. Give them with /orders.")
    require_finished(fighter)
    require_free(game, fighter)
    if choices.pending(game, fighter, Downtime):
        raise Refusal(f"{fighter.name} is still waiting for the GM to approve the last errand.")
    if task == "rarities":
        trading.require_served(game, fighter.gang)
    if task == "work":
        land = territory.land_at(game, _workplace(game, fighter, land)).key
    errand = Downtime(fighter.id, task, land)
    if approved:
        errand.settle(game, "yes")
    else:
        options = [choices.Option("yes", "Approve"), choices.Option("no", "Not now")]
        choices.ask(game, fighter, errand, options, owner=None, default="no", wait=7 * DAY)


def _workplace(game: Game, fighter: Fighter, wanted: str | None) -> territory.Site:
    if not is_ganger(fighter, game.catalogue):
        raise Refusal(f"Only a Ganger can work territory, and {fighter.name} is not one.")
    for site in income.richest_first(game, fighter.gang):
        if wanted in (None, territory.land_at(game, site).key):
            return site
    raise Refusal("The gang holds no such territory. Explore for some first.")


class Downtime(choices.Question, tag="Downtime"):
    fighter: Id
    task: Task
    land: Annotated[str, EntryRef("lands", loose=True)] | None

    def settle(self, play: Game, answer: str) -> None:
        fighter = play.get(Fighter, self.fighter)
        if answer == "yes":
            if current_turn(play):
                raise Refusal("Campaign turns have begun, so errands are orders now. Press Not now.")
            require_free(play, fighter)
        play.emit(SetOut(fighter.id, self.task, answer == "yes"))
        if answer != "yes":
            return
        match self.task:
            case "rarities":
                trading.clear_offers(play, fighter.gang)
                trading.find_offers(play, fighter.gang, play.dice.die("Offers", sides=3))
            case "recruit":
                recruit(play, fighter)
            case "explore":
                explore(play, fighter, needs=4)
            case "work":
                credits = income.work(play, fighter, _workplace(play, fighter, self.land))
                trading.pay(play, trading.purse(play, fighter), credits)
        _complicate(play, play.get(Fighter, fighter.id))


def _complicate(game: Game, fighter: Fighter) -> None:
    """Roll for trouble, which one errand in six meets, and apply it."""
    trouble = "" if game.dice.at_least(2, "Safe trip") else game.dice.chart(COMPLICATIONS, "Complication")
    lost, foes, stem = "", 0, "Scummer"
    match trouble:
        case "shakedown":
            lost = str(_shake_down(game, fighter))
        case "robbed":
            lost = _rob(game, fighter)
        case "bad air":
            game.put(replace(fighter, body=replace(fighter.body, flesh_wounds=fighter.body.flesh_wounds + 1)))
        case "stalker":
            foes, stem = 1, f"{fighter.name[:40]}'s stalker"
        case "shoot-out":
            foes = game.dice.die("Scum", sides=2)
    game.emit(ComplicationRolled(fighter.id, trouble, lost))
    role = game.catalogue.roles["scum"]
    scum = [
        gangs.recruit(game, gangs.npc_gang(game, TROUBLEMAKERS), role, None, stem=stem) for _ in range(foes)
    ]
    if trouble == "shoot-out" and not starting.why_not(game, fighter):
        starting.start(game, [fighter, *scum])


def _shake_down(game: Game, fighter: Fighter) -> int:
    purse = trading.purse(game, fighter)
    fine = min(purse.credits, 5 * game.dice.die("Fine", why="x5"))
    trading.pay(game, purse, -fine)
    return fine


def _rob(game: Game, fighter: Fighter) -> str:
    """Return the item that she loses, if she has any that can be taken."""
    loose = [key for key in fighter.kit if trading.is_loose(fighter, game.catalogue.items[key])]
    if not loose:
        return ""
    lost = loose[game.dice.die("Which", sides=len(loose)) - 1]
    game.put(replace(fighter, kit=without(fighter.kit, lost)))
    return lost
