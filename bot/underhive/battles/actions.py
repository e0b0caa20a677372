"""Starting, joining and ending a battle, and naming who a blast caught."""

from bot.requests import Action
from bot.store.visit import Visit
from bot.table.choices.actions import mine
from bot.ui.matching import match_all
from bot.underhive import lookup
from bot.underhive.battles.lookup import live_battle, on_field
from rules import choices, names
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle import aftermath
from rules.underhive.battle.combat import areas
from rules.underhive.battle.rounds import bottling, flow
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import challenges, staging, starting
from rules.underhive.battle.setup.staging import FREEFORM, Setup
from rules.underhive.records import Gang, roster


class StartBattle(Action):
    """The GM's word starts it. A player's needs the consent of everyone else whose fighters are in it."""

    heavy = True

    gangs: str = ""
    fighters: str = ""
    name: str = ""
    setup: Setup = FREEFORM

    def run(self, visit: Visit) -> None:
        named = match_all(self.fighters, lookup.living(visit), "fighter")
        gangs = match_all(self.gangs, visit.all(Gang), "gang")
        sides = {gang.id for gang in gangs} | {each.gang for each in named}
        setup = staging.checked(self.setup)
        if len(sides) < SCENARIOS[setup.scenario].fewest_gangs:
            manned = [gang for gang in visit.all(Gang) if roster(visit, gang.id)]
            obvious = manned if len(manned) == 2 else lookup.my_gangs(visit)[:1]
            gangs = [gang for gang in obvious if gang.id not in sides] + gangs
        fighters = starting.line_up(visit, gangs, named, setup)
        name = names.new_name(self.name) if self.name else ""
        if visit.is_gm:
            starting.start(visit, fighters, name, setup=setup)
        elif any(lookup.plays(visit, each) for each in fighters):
            challenges.propose(visit, fighters, name, visit.me.id, setup)
        else:
            raise Refusal("Only a GM can start a battle that none of your fighters is in.")


class JoinBattle(Action):
    heavy = True

    fighters: str
    side: str | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        fighters = match_all(self.fighters, lookup.living(visit), "fighter")
        if not fighters:
            raise Refusal("Name the fighters who join, with commas between them.")
        side = lookup.gang(visit, self.side).id if self.side else None
        starting.reinforce(visit, live_battle(visit), fighters, side)


class EndBattle(Action):
    """With no winner named, it is the only side still standing, or else a draw."""

    winner: str | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        battle = live_battle(visit)
        standing = flow.sides_left(visit, battle, standing=True)
        winner = standing[0] if len(standing) == 1 else None
        if self.winner and (winner := lookup.gang(visit, self.winner).id) not in battle.sides:
            raise Refusal("That gang is not a side in this battle.")
        with visit.within(battle.scene):
            aftermath.finish(visit, battle, winner)


class BottleOut(Action):
    heavy = True

    gang: str | None = None

    def run(self, visit: Visit) -> None:
        battle, gang = live_battle(visit), lookup.led_gang(visit, self.gang, public=True)
        if gang.id not in flow.sides_left(visit, battle):
            raise Refusal(f"{gang.name} has nobody on this field.")
        with visit.within(battle.scene):
            bottling.give_up(visit, battle, gang.id)
            flow.carry_on(visit, battle.id)


class NameCaught(Action):
    choice: int
    inside: str = ""
    edge: str = ""

    def run(self, visit: Visit) -> None:
        choice = mine(visit, self.choice)
        question = choice.question
        if not isinstance(question, areas.Caught):
            raise Refusal("That question isn't answered with names.")
        field = on_field(visit, question.battle)
        inside, edge = (
            [each.id for each in match_all(typed, field, "fighter here")]
            for typed in (self.inside, self.edge)
        )
        choices.withdraw(visit, choice)
        with visit.within(choice.scene):
            visit.tell(CaughtNamed(tuple(inside), tuple(edge)))
            question.name(visit, inside, edge)


class CaughtNamed(Event):
    inside: tuple[int, ...]
    edge: tuple[int, ...]
