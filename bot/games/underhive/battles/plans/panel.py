"""The private panel from which plans are given, its form, and the replies to a plan."""

from dataclasses import replace
from typing import Literal

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.battles.field.fighters import tags
from bot.games.underhive.battles.field.picture import picture
from bot.games.underhive.battles.lookup import live_battle, own_fighters_in, own_fighters_up
from bot.games.underhive.battles.panels import ShowTurn
from bot.games.underhive.battles.plans import giving, groups
from bot.games.underhive.battles.plans.stances import STANCES
from bot.games.underhive.battles.status import notes
from bot.games.underhive.context import Context
from bot.ui.messages import (
    FORM_LIMIT,
    SELECT_LIMIT,
    Button,
    Form,
    Message,
    Page,
    PickField,
    Select,
    SelectOption,
    Style,
    TextField,
    lines,
    paginate,
)
from bot.ui.rendering import render_reply
from bot.ui.text import count, escape, listing, small
from rules.underhive.battle.field import squares
from rules.underhive.battle.planning import friendly_fire
from rules.underhive.battle.scenarios import objectives
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import Actor, enemies
from rules.underhive.battle.state.orders import MOST_ROUNDS, Plan
from rules.underhive.battle.state.records import Battle, Combatant
from rules.underhive.records import Fighter

# So that a long list is never split between messages in the middle of a name.
MOST_IN_A_LINE = 10
# The rest of the list of fighters is for groups.
FIGHTERS_LISTED = 20
MOST_NAMED = 3
EVERYONE = ANY_FOE = "0"


def _listing(ctx: Context, fighters: list[Fighter]) -> list[str]:
    """Return a line for each different plan, with the fighters who have it."""
    by_plan: dict[str, list[str]] = {}
    for fighter in fighters:
        state = ctx.get(Combatant, fighter.id)
        plan = escape(giving.plan_text(ctx, fighter)) or ("*autopilot*" if state.autopilot else "*no plan*")
        where = f" {squares.name(state.at)}" if state.at else ""
        by_plan.setdefault(plan, []).append(f"**{escape(fighter.name)}**{where}")
    return [
        f"{', '.join(names[at : at + MOST_IN_A_LINE])}: {plan}"
        for plan, names in by_plan.items()
        for at in range(0, len(names), MOST_IN_A_LINE)
    ]


def _options(ctx: Context, battle: Battle, fighters: list[Fighter]) -> list[SelectOption]:
    """List fighters with the label that their token has in the picture, and how they stand."""
    labels = tags(ctx, ctx.under(Combatant, battle.id)) if battle.battlefield else {}
    facts = ([labels.get(each.id, ""), *notes(ctx, ctx.get(Combatant, each.id))] for each in fighters)
    return [
        SelectOption(each.id, each.name, " · ".join(filter(None, known)))
        for each, known in zip(fighters, facts, strict=True)
    ]


def _foes(ctx: Context, fighter: Fighter) -> list[Fighter]:
    """Return the standing foes that her side knows of, the nearest first."""
    return [each.fighter for each in enemies(Actor(ctx, fighter.id), SELECT_LIMIT - 1) if each.state.standing]


def _names(fighters: list[Fighter]) -> str:
    names = [each.name for each in fighters]
    if len(names) > MOST_NAMED:
        return listing([*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"])
    return listing(names)


class ShowPlans(Page, tag="ShowPlans"):
    """Show the plans panel, with what has been chosen so far. `picked` is a new value for its `setting`."""

    battle: int | None = None
    picked: tuple[int | str, ...] = ()
    who: str = ""
    rounds: giving.Rounds = 1
    foe: int = 0
    page: int = 0
    setting: Literal["who", "foe", "rounds"] = "who"

    def show(self, ctx: Context) -> Message:
        battle = live_battle(ctx, self.battle)
        own = giving.own_fighters(ctx, battle)
        page = replace(self._updated(ctx, battle, own), battle=battle.id, picked=(), setting="who")
        return _panel(ctx, battle, own, page)

    def _updated(self, ctx: Context, battle: Battle, own: list[Fighter]) -> "ShowPlans":
        if not (picked := set(map(str, self.picked))):
            return self
        if self.setting == "rounds":
            return replace(self, rounds=next((n for n in range(1, MOST_ROUNDS + 1) if str(n) in picked), 1))
        if self.setting == "foe":
            return replace(self, foe=next((id for id in battle.order if str(id) in picked), 0))
        named = groups.groups(ctx, own)
        ids = {each.id for each in own if str(each.id) in picked}
        ids |= {each.id for name in picked for each in named.get(name, ())}
        return replace(self, who="" if EVERYONE in picked else groups.pack(battle, ids))


def _panel(ctx: Context, battle: Battle, own: list[Fighter], page: ShowPlans) -> Message:
    chosen = groups.unpack(battle, page.who, own) or own
    who = "" if chosen == own else page.who
    foes, taken = _foes(ctx, chosen[0]), giving.turns_taken(ctx, battle)
    foe = next((each for each in foes if each.id == page.foe), None)
    has_objective = objectives.open_to(Actor(ctx, chosen[0].id))
    stances = [
        SelectOption(it, it, text) for it, text in STANCES.items() if has_objective or "objective" not in text
    ]
    listed = paginate(own, page.page, lambda number: replace(page, page=number), FIGHTERS_LISTED)
    whom = [
        SelectOption(EVERYONE, "Everyone"),
        *(SelectOption(name, name, _names(members)) for name, members in groups.groups(ctx, own).items()),
        *_options(ctx, battle, list(listed.items)),
    ]
    targets = [SelectOption(ANY_FOE, "Best odds"), *_options(ctx, battle, foes)]
    lengths = [SelectOption(number, count(number, "round")) for number in range(1, MOST_ROUNDS + 1)]
    give = giving.GivePlan(battle.id, taken=taken, who=who, rounds=page.rounds, foe=foe.id if foe else 0)
    names = _names(chosen) if who else "everyone"
    controls: list[Button | Select] = [
        Select(f"Who: {names}", page, whom if len(own) > 1 else [], many=True),
        Select(
            f"Target: {foe.name if foe else 'best odds'}",
            replace(page, setting="foe"),
            targets if foes else [],
        ),
        Select(f"For {count(page.rounds, 'round')}", replace(page, setting="rounds"), lengths),
        Select(f"Plan for {names}", give, stances),
    ]
    states = [ctx.get(Combatant, each.id) for each in own]
    if any(each.last_plan and each.last_plan != each.plan for each in states):
        controls.append(Button("Same again", giving.RepeatPlans(battle.id, taken=taken), Style.MAIN))
    controls += [Button("Write plans", WritePlans(battle.id)), *listed.buttons]
    text = lines(
        "### Next turns",
        _listing(ctx, own),
        small("Only your side sees these. Picking from the last list gives the plan."),
        small("It stops early at a casualty, a charge or a foe revealed.") if page.rounds > 1 else None,
        small("A fighter who is Down crawls toward the first move in her plan.")
        if any(not each.standing for each in states)
        else None,
    )
    return Message(text, controls, picture(ctx, battle))


class WritePlans(Page, tag="WritePlans"):
    battle: int

    def show(self, ctx: Context) -> Form:
        battle = live_battle(ctx, self.battle)
        own = giving.own_fighters(ctx, battle)
        text = "\n".join(f"{each.name}: {giving.plan_text(ctx, each)}" for each in own)
        whole, picks = len(text) <= FORM_LIMIT, _options(ctx, battle, own)
        # A form holds five fields, which leaves two for her own fighters.
        parts = filter(None, (picks[:SELECT_LIMIT], picks[SELECT_LIMIT : 2 * SELECT_LIMIT]))
        fields: list[TextField | PickField] = [
            TextField(
                "orders", "Like: shoot, else advance, for 3 rounds", text if whole else "", longest=FORM_LIMIT
            ),
            TextField("shared", "Or one plan for all those ticked below"),
            *(PickField("ticked", "Who (everyone, if nobody is ticked)", part) for part in parts),
        ]
        if foes := _foes(ctx, own[0]):
            fields.append(PickField("foes", "Attack these foes first", _options(ctx, battle, foes)))
        return Form("Next turns", giving.SendPlanForm(battle.id, whole), fields)


def _ask_to_confirm(ctx: Context, battle: Battle) -> Message:
    def warning(actor: Actor, plan: Plan) -> str:
        hit = dict.fromkeys(each.id for step in plan.steps for each in friendly_fire.victims(actor, step))
        names = ["herself" if id == actor.id else words.name_of(ctx, id) for id in hit]
        return f"{escape(actor.name)}'s plan would hit **{listing(names or ['a friend'])}**."

    waiting = giving.unconfirmed(ctx, battle)
    agree = giving.ConfirmPlans(battle.id, giving.checksum(waiting), agreed=True)
    text = lines(
        "### Attack a friend?",
        (warning(actor, plan) for actor, plan in waiting),
        small("Until you say, a fighter named here has no plan. Any other plans are given."),
    )
    cancel = replace(agree, agreed=False)
    return Message(text, [Button("Do it", agree, Style.DANGER), Button("Cancel", cancel)])


@case_of(render_reply)
def reply_to_plans(
    action: giving.GivePlan | giving.SendPlanForm | giving.RepeatPlans | giving.ConfirmPlans, ctx: Context
) -> Message | None:
    given = ctx.emitted(events.Planned)
    battle = ctx.get(Battle, given[0].battle)
    if battle.over:
        return Message("Done.")
    endangers_friend = any(plan and plan.unconfirmed for it in given for plan in it.plans)
    if endangers_friend and giving.unconfirmed(ctx, battle):
        return _ask_to_confirm(ctx, battle)
    if not (own := own_fighters_in(ctx, battle)):
        return Message("Done.")
    if isinstance(action, giving.GivePlan) and action.picked:
        planned = {id for each in given for id in each.fighters}
        rest = {it.id for it in own if it.id not in planned and not ctx.get(Combatant, it.id).plan}
        page = ShowPlans(battle.id, who=groups.pack(battle, rest), rounds=action.rounds)
        return _panel(ctx, battle, own, page)
    stopped = [each for each in own_fighters_up(ctx, battle) if ctx.get(Combatant, each.id).setback]
    buttons = [Button("Take turn", ShowTurn(battle.id, battle.step, it.id), Style.MAIN) for it in stopped[:1]]
    buttons.append(Button("Change plans", ShowPlans(battle.id)))
    if isinstance(action, giving.RepeatPlans) and any(each.audience is None for each in ctx.events):
        # The round's post is answer enough.
        return Message(small("Take turn shows why."), buttons) if stopped else None
    planned = {id for each in given for id, plan in zip(each.fighters, each.plans, strict=True) if plan}
    acted = {each.fighter for each in ctx.emitted(events.Automatic)}
    played = [escape(each.name) for each in own if each.id in planned & acted]
    already = small(f"Played at once: {listing(played)}.") if played else ""
    return Message(lines("### Next turns", already, _listing(ctx, own)), buttons)
