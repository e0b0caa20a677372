"""A HeroHammer sheet, and the posts that change one."""

from typing import get_args

from bot.core.dispatch import case_of
from bot.games.herohammer.sheets.actions import CloseSession, CraftItem
from bot.party.sheet_views import section
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui.messages import Button, Message, Page
from bot.ui.odds import percent
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import applicable, count, escape, small
from rules.herohammer import action_points, attacks, crafting, rolls
from rules.herohammer.building import Bought
from rules.herohammer.characteristics import ROLLED
from rules.herohammer.crafting import Crafted
from rules.herohammer.heroes import Awe, Carried, Entry, Hero, Kind
from rules.herohammer.presence import POWDER_DICE
from rules.herohammer.sessions import DaysChanged, PointsRolled, RulesSet, SessionChanged

_ROWS = (
    ROLLED,
    ("OCV", "DCV", "OMCV", "DMCV", "SPD"),
    ("PD", "ED", "REC", "END", "STUN", "BODY"),
    ("Running", "Leaping", "Swimming"),
)


def condition(hero: Hero, *, numbers: bool = True) -> str:
    if hero.dead:
        return "dead"
    states = {
        f"END {hero.end}": numbers and bool(hero.end_lost),
        "Knocked Out": hero.out,
        "dying": hero.dying,
        "Stunned": hero.stunned,
        hero.awe.name.lower(): hero.awe >= Awe.HESITANT,
        "holding": hero.holding,
        "dodging": hero.defending == "dodge",
        "blocking": hero.defending == "block",
        "winding up a Haymaker": hero.haymaker is not None,
        "aiming": hero.set_on is not None,
        "reloading": any(each.loading for each in hero.arms),
        "mounted": hero.mounted,
        f"DCV {hero.dcv}": numbers and hero.dcv != hero["DCV"] and not hero.out,
    }
    left = f"STUN {hero.stun}/{hero['STUN']}, BODY {hero.body}/{hero['BODY']}"
    looks = "wounded" if hero.body_lost else "bruised" if hero.stun_lost else "unhurt"
    return ", ".join([left if numbers else looks, *applicable(states)])


def _entry(entry: Entry) -> str:
    notes = [
        count(entry.cost, "point") if entry.cost else "",
        str(entry.effect),
        "one use" if entry.once else "",
        f"{entry.active} Active, {entry.end} END" if entry.active else "",
    ]
    return f"{entry.name} ({', '.join(filter(None, notes))})" if any(notes) else entry.name


def _arm(ctx: CampaignContext, hero: Hero, arm: Carried) -> str:
    weapon, activation = arm.weapon, attacks.activation(ctx, hero, arm)
    notes = [
        f"{weapon.damage}, {weapon.reach} m, RMod {weapon.rmod:+}, STR {weapon.strength}",
        f"OCV +{weapon.ocv}" if weapon.ocv else "",
        f"PSL +{weapon.psl}" if weapon.psl else "",
        f"Activation {activation}-" if activation else "",
        f"Blackpowder +{POWDER_DICE * weapon.powder}d6" if weapon.powder else "",
        "two hands" if weapon.hands == 2 else "",
    ]
    state = (
        "burst" if arm.burst else f"{arm.loaded}/{weapon.shots} {'charges' if weapon.charges else 'loaded'}"
    )
    return f"**{escape(weapon.name)}** {state}\n{small(', '.join(filter(None, notes)))}"


def card(ctx: CampaignContext, hero: Hero) -> list[str]:
    physical, energy = hero.defence(energy=False).resistant, hero.defence(energy=True).resistant
    titles = {kind: kind.title() + ("s" if kind != "gear" else "") for kind in get_args(Kind)}
    return [
        *(" · ".join(f"{name}\u00a0**{hero[name]}**" for name in row) for row in _ROWS),
        section("Resistant", [f"{physical} rPD", f"{energy} rED"] if physical or energy else []),
        section("Skills", (f"{each.name} {hero.skill(each.name)}-" for each in hero.skills)),
        *(
            section(title, (_entry(each) for each in hero.entries if each.kind == kind))
            for kind, title in titles.items()
        ),
        section(
            "Hand to hand",
            (f"{each.name} {each.damage}, {each.end} END" for each in hero.weapons if not each.reach),
        ),
        *(_arm(ctx, hero, each) for each in hero.arms),
        section("When attacked", [f"aborts to {hero.aborts_to.title()}"] if hero.aborts_to else []),
        section("Now", [condition(hero), *(["Dwarf"] if hero.dwarf else [])]),
        *([small(f"Built on {hero.spent} points")] if hero.player is None else _point_lines(ctx, hero)),
    ]


def _point_lines(ctx: CampaignContext, hero: Hero) -> list[str]:
    points = [f"{hero.spent} of {hero.points} spent", f"{hero.xp} XP"]
    points.append(f"complications {hero.complications} of {hero.complications_due}")
    haps = [f"{record.left} HAP"] if (record := action_points.points_record(ctx, hero.id)) else []
    when = "come off the points" if hero.seasoned else "will come off the points at the first XP"
    return [
        section("Points", points),
        small(f"The {hero.owed} of complications not yet taken {when}.") if hero.owed else "",
        section(hero.social_level, [f"{hero.dtl} Days to Live", *haps]),
    ]


class Quote(Page, tag="HeroQuote"):
    work: CraftItem

    def show(self, ctx: CampaignContext) -> Message:
        action = self.work.hero_action(ctx)
        target = action.target(ctx.get(Hero, action.actor))
        return Message(
            f"The crafting roll would be at **{action.modifier:+}**: {target} or less, or"
            f" {percent(rolls.chance(target))}. It costs {crafting.DAYS[action.work]} Days to Live to try."
        )


@case_of(render_event)
def show_bought(event: Bought, view: RenderContext) -> str:
    price = f", for {count(event.cost, 'point')}" if event.cost > 0 else ""
    price += f", and gets {count(-event.cost, 'point')} back" if event.cost < 0 else ""
    left = "" if event.left is None else f" {max(0, event.left)} left to spend."
    return f"{view.name(event.hero)} {'gives up' if event.dropped else 'takes'} {view.words}{price}.{left}"


@case_of(render_event)
def show_crafted(event: Crafted, view: RenderContext) -> Message:
    roll = "" if event.modifier is None else f", at {event.modifier:+} to the roll"
    verb = "**makes**" if event.made else "**fails** to make"
    cost = f" It takes {event.xp} XP." if event.xp else ""
    return Message(f"{view.name(event.hero)} {verb} {view.words}{roll}.{cost}", card=Card(weight=1))


@case_of(render_event)
def show_session_changed(event: SessionChanged, view: RenderContext) -> str | Message:
    if not event.opened:
        return "**The session closes.** Unspent Heroic Action Points become Days to Live."
    close = Button("Close session", CloseSession(0, event.session))
    text = "**The session is open.** When it closes, unspent points become Days to Live."
    return Message(text, [close], card=Card(weight=1))


@case_of(render_event)
def show_points_rolled(event: PointsRolled, view: RenderContext) -> str:
    return f"{view.name(event.hero)} has **{event.points}** Heroic Action Points."


@case_of(render_event)
def show_days_changed(event: DaysChanged, view: RenderContext) -> str:
    change = f"{'spends' if event.change < 0 else 'gains'} {count(abs(event.change), 'Day')} to Live"
    level = f" That is **{event.level}** now." if event.level else ""
    return f"{view.name(event.hero)} {change}, and has {event.total}.{level}"


@case_of(render_event)
def show_rules_set(event: RulesSet, view: RenderContext) -> str:
    return f"The old blackpowder and crossbow rules are now **{'on' if event.old_reload_rules else 'off'}**."
