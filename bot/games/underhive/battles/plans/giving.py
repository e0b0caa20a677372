"""Giving plans: typed, picked from lists, or the same as last time."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

import pydantic

from bot.core.requests import Action
from bot.games.underhive import lookup
from bot.games.underhive.battles.lookup import live_battle, own_fighters_in
from bot.games.underhive.battles.plans import groups, phrases, stances
from bot.games.underhive.battles.plans.actions import chosen_fighters
from bot.games.underhive.context import Context
from bot.store.context import checksum_of
from rules.errors import Refusal, Unchanged, keeping, require_fresh
from rules.underhive.battle.planning import friendly_fire, steps
from rules.underhive.battle.rounds import flow
from rules.underhive.battle.state.actors import Actor, everyone
from rules.underhive.battle.state.orders import MOST_ROUNDS, Plan
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.battle.turn import fighter_actions
from rules.underhive.records import Fighter

Rounds = Annotated[int, pydantic.Field(ge=1, le=MOST_ROUNDS)]
Plans = dict[Fighter, Plan | None]


def turns_taken(ctx: Context, battle: Battle) -> int:
    """Return a number that rises with each turn of the caller's fighters, and with nobody else's."""
    combatants = ctx.under(Combatant, battle.id)
    return sum(each.acted for each in combatants if lookup.plays(ctx, ctx.get(Fighter, each.id)))


def own_fighters(ctx: Context, battle: Battle) -> list[Fighter]:
    if not (fighters := own_fighters_in(ctx, battle)):
        raise Refusal("You have no fighter on this field.")
    return fighters


def plan_text(ctx: Context, fighter: Fighter) -> str:
    """Return the plan that she has waiting, in words."""
    plan = ctx.get(Combatant, fighter.id).plan
    return phrases.describe(ctx, fighter, plan) if plan and not plan.lapsed else ""


def _give(ctx: Context, battle: Battle, given: Plans) -> None:
    """Check the plans and hand them in. One that would hit a friend waits to be confirmed."""
    checked: dict[int, Plan | None] = {}
    for fighter, plan in given.items():
        lookup.own_fighter(ctx, fighter.id)
        fighter_actions.require_present(ctx, battle, fighter.id)
        actor = Actor(ctx, fighter.id)
        with phrases.naming(fighter):
            for step in plan.steps if plan else ():
                steps.require_possible(actor, step)
        checked[fighter.id] = friendly_fire.queried(actor, plan) if plan else None
    flow.plan(ctx, battle, checked)


def _aimed(ctx: Context, battle: Battle, given: Plans, foes: Iterable[int]) -> Plans:
    present = {each.id for each in everyone(ctx, battle.id)}
    targets = [id for id in foes if id in present]
    return {fighter: plan and stances.aimed_at(plan, targets) for fighter, plan in given.items()}


class GivePlan(Action, tag="GivePlan"):
    """Set typed `orders`, or a `picked` stance for those packed in `who`. `taken` is `turns_taken`."""

    heavy = True

    battle: int | None = None
    fighter: int | None = None
    orders: str = ""
    fighters: str = ""
    picked: tuple[str, ...] = ()
    taken: int | None = None
    who: str = ""
    rounds: Rounds = 1
    foe: int = 0

    def run(self, ctx: Context) -> None:
        battle = live_battle(ctx, self.battle)
        require_fresh(self.taken, turns_taken(ctx, battle), "from an earlier turn", "Use /plan again.")
        named = (
            [ctx.get(Fighter, self.fighter)] if self.fighter else chosen_fighters(ctx, battle, self.fighters)
        )
        text = stances.STANCES.get(self.picked[0], "") if self.picked else self.orders
        with keeping(self.orders):
            parser = phrases.PlanParser(ctx, battle, self.rounds)
            if not (given := parser.plans(text, groups.unpack(battle, self.who, named))):
                raise Refusal(f'Say what to do, and who does it, as in "Vex: {phrases.EXAMPLE}".')
            _give(ctx, battle, _aimed(ctx, battle, given, [self.foe]))


class SendPlanForm(Action, tag="SendPlanForm"):
    """Save the plans in a form. If `orders` was shown `whole`, a fighter whose line is gone loses hers."""

    heavy = True

    battle: int
    whole: bool = True
    orders: str = ""
    ticked: tuple[int, ...] = ()
    shared: str = ""
    foes: tuple[int, ...] = ()

    def run(self, ctx: Context) -> None:
        battle = live_battle(ctx, self.battle)
        own, parser = own_fighters(ctx, battle), phrases.PlanParser(ctx, battle)
        ticked = [each for each in own if each.id in self.ticked]
        if ticked and not self.shared.strip():
            raise Refusal("Write a plan for those that you ticked, or untick them.")
        given: Plans = dict.fromkeys(own) if self.whole else {}
        given |= parser.plans(self.orders, own) | parser.plans(self.shared, ticked or own)
        given = {
            fighter: plan
            for fighter, plan in _aimed(ctx, battle, given, self.foes).items()
            if fighter not in own
            or (plan and fighter.id in battle.up)
            or (phrases.describe(ctx, fighter, plan) if plan else "") != plan_text(ctx, fighter)
        }
        if not given:
            raise Unchanged
        _give(ctx, battle, given)


class RepeatPlans(Action, tag="RepeatPlans"):
    """Repeat the last plans. A turn post's button carries `step`, and the panel's carries `taken`."""

    heavy = True

    battle: int
    step: int | None = None
    taken: int | None = None

    def run(self, ctx: Context) -> None:
        battle = live_battle(ctx, self.battle, self.step)
        require_fresh(self.taken, turns_taken(ctx, battle), "from an earlier turn", "Use /plan again.")
        states = {each: ctx.get(Combatant, each.id) for each in own_fighters(ctx, battle)}
        given: Plans = {each: state.last_plan for each, state in states.items() if state.last_plan}
        if not given:
            raise Refusal("You have no plan to repeat. Press Plan to give one.")
        if all(states[each].plan == plan and each.id not in battle.up for each, plan in given.items()):
            raise Refusal("Your fighters have those plans already, so nothing changed.")
        _give(ctx, battle, given)


def unconfirmed(ctx: Context, battle: Battle) -> list[tuple[Actor, Plan]]:
    """Return the plans that wait for the caller to agree that a friend may be hit."""
    return [
        (each, plan)
        for each in everyone(ctx, battle.id)
        if (plan := each.state.last_plan) and plan.unconfirmed
        if lookup.plays(ctx, each.fighter) or (ctx.is_gm and lookup.is_insider(ctx, each.fighter.gang))
    ]


def checksum(waiting: Iterable[tuple[Actor, Plan]]) -> int:
    return checksum_of(*(Combatant(actor.id, 0, 0, plan=plan) for actor, plan in waiting))


class ConfirmPlans(Action, tag="ConfirmPlans"):
    heavy = True

    battle: int
    seen: int
    agreed: bool

    def run(self, ctx: Context) -> None:
        battle = live_battle(ctx, self.battle)
        waiting = unconfirmed(ctx, battle)
        require_fresh(self.seen, checksum(waiting) if waiting else None)
        for actor, _ in waiting:
            lookup.own_fighter(ctx, actor.id)
        given = {it.id: replace(plan, unconfirmed=False) if self.agreed else None for it, plan in waiting}
        flow.plan(ctx, battle, given)
