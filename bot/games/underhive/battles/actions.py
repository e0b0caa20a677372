"""Starting, joining and ending a battle, and naming who a blast caught."""

from bot.core.requests import Action
from bot.features.choices.actions import own_choice
from bot.games.underhive import lookup
from bot.games.underhive.battles.drafts.lookup import with_field
from bot.games.underhive.battles.lookup import live_battle, on_field
from bot.games.underhive.context import Context
from bot.ui.matching import match_all
from rules import choices, names
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.battle.consequences import areas
from rules.underhive.battle.rounds import aftermath, bottling, flow
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.battle.setup import challenges, staging, starting
from rules.underhive.battle.setup.staging import FREEFORM, Setup
from rules.underhive.records import Gang, roster


class StartBattle(Action, tag="StartBattle"):
    """Start a battle: at once for a GM, and for a player once the other players in it consent."""

    heavy = True

    gangs: str = ""
    fighters: str = ""
    name: str = ""
    setup: Setup = FREEFORM

    def run(self, ctx: Context) -> None:
        named = match_all(self.fighters, lookup.living(ctx), "fighter")
        gangs = match_all(self.gangs, ctx.all(Gang), "gang")
        sides = {gang.id for gang in gangs} | {each.gang for each in named}
        setup = staging.checked(with_field(ctx, self.setup))
        if len(sides) < SCENARIOS[setup.scenario].fewest_gangs:
            manned = [gang for gang in ctx.all(Gang) if roster(ctx, gang.id)]
            obvious = manned if len(manned) == 2 else lookup.my_gangs(ctx)[:1]
            gangs = [gang for gang in obvious if gang.id not in sides] + gangs
        fighters = starting.line_up(ctx, gangs, named, setup)
        name = names.new_name(self.name) if self.name else ""
        if ctx.is_gm:
            starting.start(ctx, fighters, name, setup=setup)
        elif any(lookup.plays(ctx, each) for each in fighters):
            challenges.propose(ctx, fighters, name, ctx.me.id, setup)
        else:
            raise Refusal("Only a GM can start a battle that none of your fighters is in.")


class JoinBattle(Action, tag="JoinBattle"):
    heavy = True

    fighters: str
    side: str | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        fighters = match_all(self.fighters, lookup.living(ctx), "fighter")
        if not fighters:
            raise Refusal("Name the fighters who join, with commas between them.")
        side = lookup.gang(ctx, self.side).id if self.side else None
        starting.reinforce(ctx, live_battle(ctx), fighters, side)


class EndBattle(Action, tag="EndBattle"):
    """End the battle. By default the only side still standing wins, or else it is a draw."""

    winner: str | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        battle = live_battle(ctx)
        standing = flow.sides_left(ctx, battle, standing=True)
        winner = standing[0] if len(standing) == 1 else None
        if self.winner and (winner := lookup.gang(ctx, self.winner).id) not in battle.sides:
            raise Refusal("That gang is not a side in this battle.")
        with ctx.within(battle.scene):
            aftermath.finish(ctx, battle, winner)


class BottleOut(Action, tag="BottleOut"):
    heavy = True

    gang: str | None = None

    def run(self, ctx: Context) -> None:
        battle, gang = live_battle(ctx), lookup.led_gang(ctx, self.gang, public=True)
        if gang.id not in flow.sides_left(ctx, battle):
            raise Refusal(f"{gang.name} has nobody on this field.")
        with ctx.within(battle.scene):
            bottling.give_up(ctx, battle, gang.id)
            flow.play_until_prompt(ctx, battle.id)


def caught_question(choice: choices.Choice) -> areas.Caught:
    if not isinstance(choice.question, areas.Caught):
        raise Refusal("That question isn't answered with names.")
    return choice.question


class NameCaught(Action, tag="NameCaught"):
    choice: int
    inside: str = ""
    edge: str = ""
    ticked_inside: tuple[int, ...] = ()
    ticked_edge: tuple[int, ...] = ()

    def run(self, ctx: Context) -> None:
        choice = own_choice(ctx, self.choice)
        question = caught_question(choice)
        field = on_field(ctx, question.battle)
        inside, edge = (
            [each.id for each in match_all(typed, field, "fighter here")]
            or [each.id for each in field if each.id in ticked]
            for typed, ticked in ((self.inside, self.ticked_inside), (self.edge, self.ticked_edge))
        )
        choices.withdraw(ctx, choice)
        with ctx.within(choice.scene):
            ctx.emit(CaughtNamed(tuple(inside), tuple(edge)))
            question.name(ctx, inside, edge)
            flow.resume(ctx, question)


class CaughtNamed(Event, tag="CaughtNamed"):
    inside: tuple[int, ...]
    edge: tuple[int, ...]
