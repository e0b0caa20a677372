"""How plans and standing orders read, and the private panel from which plans are given."""

from bot.store.visit import Visit
from bot.ui.messages import SELECT_LIMIT, Blank, Button, Form, Message, Page, Pick, Select, Style, lines
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import count, escape, small
from bot.underhive import lookup
from bot.underhive.battles.field.picture import picture
from bot.underhive.battles.lookup import live_battle, mine_in
from bot.underhive.battles.plans import actions, phrases
from rules.errors import Refusal
from rules.underhive.battle import events, objectives
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.field import squares
from rules.underhive.battle.pace import orders
from rules.underhive.battle.pace.clock import QuietHours
from rules.underhive.battle.records import Battle, Combatant
from rules.underhive.records import Fighter

FORM_LIMIT = 4000
# So that a long list is never split between messages in the middle of a name.
MOST_IN_A_LINE = 10


def _planned(visit: Visit, fighter: Fighter) -> str:
    plan = visit.get(Combatant, fighter.id).plan
    return phrases.describe(visit, fighter, plan) if plan and not plan.lapsed else ""


def _own(visit: Visit, battle: Battle) -> list[Fighter]:
    if not (fighters := mine_in(visit, battle)):
        raise Refusal("You have no fighter on this field.")
    return fighters


def _listing(visit: Visit, fighters: list[Fighter]) -> list[str]:
    """Fighters with the same plan share a line."""
    by_plan: dict[str, list[str]] = {}
    for fighter in fighters:
        state = visit.get(Combatant, fighter.id)
        plan = escape(_planned(visit, fighter)) or ("*autopilot*" if state.autopilot else "*no plan*")
        where = f" {squares.name(state.at)}" if state.at else ""
        by_plan.setdefault(plan, []).append(f"**{escape(fighter.name)}**{where}")
    return [
        f"{', '.join(names[at : at + MOST_IN_A_LINE])}: {plan}"
        for plan, names in by_plan.items()
        for at in range(0, len(names), MOST_IN_A_LINE)
    ]


def _panel(visit: Visit, battle: Battle, chosen: int | None = None) -> Message:
    fighters = _own(visit, battle)
    fighter = next((each for each in fighters if each.id == chosen), None)
    errand = objectives.open_to(Actor(visit, fighters[0].id))
    presets = [
        Pick(name, name, text) for name, text in actions.PRESETS.items() if errand or "objective" not in text
    ]
    whom = [Pick(0, "Everyone"), *(Pick(each.id, each.name) for each in fighters[: SELECT_LIMIT - 1])]
    controls: list[Button | Select] = [
        Select(
            f"Plan for {fighter.name if fighter else 'everyone'}",
            actions.GivePlan(
                battle.id, fighter.id if fighter else None, taken=actions.turns_taken(visit, battle)
            ),
            presets,
        ),
        Select("Plan for someone else", ShowPlans(battle.id), whom if len(fighters) > 1 else []),
        Button("Write plans", WritePlans(battle.id), Style.MAIN),
    ]
    down = any(not visit.get(Combatant, each.id).standing for each in fighters)
    text = lines(
        "### Next turns",
        _listing(visit, fighters),
        small("Only your side sees these. Each is played once."),
        small("A fighter who is Down crawls toward the first move in her plan.") if down else None,
    )
    return Message(text, controls, picture(visit, battle))


class ShowPlans(Page):
    battle: int | None = None
    picked: tuple[int, ...] = ()

    def show(self, visit: Visit) -> Message:
        return _panel(visit, live_battle(visit, self.battle), next(iter(self.picked), None))


class WritePlans(Page):
    battle: int

    def show(self, visit: Visit) -> Form:
        fighters = _own(visit, live_battle(visit, self.battle))
        text = "\n".join(f"{each.name}: {_planned(visit, each)}" for each in fighters)
        blank = Blank(
            "orders",
            "Like: shoot Grub, else advance, else hide",
            text if len(text) <= FORM_LIMIT else "",
            required=True,
            longest=FORM_LIMIT,
        )
        return Form("Next turns", actions.GivePlan(self.battle), [blank])


@reply.register
def _(action: actions.GivePlan, visit: Visit) -> Message:
    battle = visit.get(Battle, visit.last(events.Planned).battle)
    if battle.over or not (fighters := mine_in(visit, battle)):
        return Message("Done.")
    if action.picked:
        return _panel(visit, battle)
    return Message(
        lines("### Next turns", _listing(visit, fighters)), [Button("Change plans", ShowPlans(battle.id))]
    )


@tell.register
def _(event: events.PlanEvent, voice: Voice) -> str:
    match event:
        case events.Planned():
            verb = "Plans cleared" if event.cleared else "Plans given"
            return small(f"{verb} for {voice.names(event.fighters)}.") * (not voice.live)
        case events.PlanFailed():
            return f"{voice.name(event.fighter)}'s plan no longer fits, so the turn is open."
        case events.PlanExplained():
            return small(voice.words) * bool(voice.words)
        case events.Automatic(by="clock"):
            return small(f"Time ran out, so {voice.name(event.fighter)} acts cautiously.")
        case events.Automatic():
            cause = {"plan": "as planned", "autopilot": "on autopilot", "default": "with no choice"}[event.by]
            return small(f"{voice.name(event.fighter)}, {cause}:")
        case events.Piloted():
            who = (
                voice.names(event.fighters)
                if len(event.fighters) < 6
                else count(len(event.fighters), "fighter")
            )
            return f"{voice.author} turns autopilot {'on' if event.on else 'off'} for {who}."
        case events.Abandoned():
            return f"Nobody has given an order for {event.rounds} rounds, so the gangs slip away."
        case events.TimeRanOut():
            late = voice.names(event.fighters)
            return f"**Time ran out** for {late}. That player's fighters act cautiously this round."


@tell.register
def _(event: actions.ClockSet, voice: Voice) -> str:
    return f"{voice.author} sets the turn clock to {count(event.hours, 'hour')}, starting now."


@tell.register
def _(event: actions.ReflexesSet | actions.QuietHoursSet, voice: Voice) -> str:
    what = "Standing orders" if isinstance(event, actions.ReflexesSet) else "Quiet hours"
    return small(f"{what} changed.")


@reply.register
def _(action: actions.SetReflexes, visit: Visit) -> Message:
    fighter = lookup.fighter(visit, action.fighter, lookup.my_fighters(visit)) if action.fighter else None
    now = orders.reflexes_of(visit, fighter) if fighter else orders.reflexes(visit, visit.me.id)
    return Message(
        lines(
            f"### Standing orders for {escape(fighter.name) if fighter else 'your fighters'}",
            f"Overwatch: **{now.overwatch}**",
            f"Parry a die of: **{now.parry}**",
            f"Shift a beaten foe's injury: **{now.shift}**",
            f"Bottle out at: **{now.bottle}**" * (not fighter),
        )
    )


@reply.register
def _(action: actions.SetQuietHours, visit: Visit) -> Message:
    for quiet in visit.under(QuietHours, visit.me.id):
        hours = f"{quiet.start:02}:00 to {quiet.end:02}:00, {escape(quiet.zone)} time"
        return Message(
            f"From {hours}, battles won't ping you, and no turn clock that starts from now will run out."
        )
    return Message("You have no quiet hours.")
