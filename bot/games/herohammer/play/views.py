"""How HeroHammer's rolls and fights read."""

from bot.core.dispatch import case_of
from bot.games.herohammer.play.actions import GiveAid, MakeAttack, TakeOffer
from bot.party import access
from bot.store.context import CampaignContext
from bot.store.posts import Card
from bot.ui import odds
from bot.ui.messages import BUTTON_LIMIT, Button, Message, Page, Style, lines
from bot.ui.rendering import RenderContext, render_event
from bot.ui.text import clip, count, escape, listing, small
from rules.herohammer import attacks, manoeuvres, rolls
from rules.herohammer.action_points import ALLY_COST, SPELL_BOOST, SpendingChance
from rules.herohammer.attacks import Attacked, GunBurst
from rules.herohammer.checks import Cast, Tested
from rules.herohammer.hero_actions import PointsOffer, PointsOffered, PointsSpent
from rules.herohammer.heroes import Awe, Hero
from rules.herohammer.phases import Loading
from rules.herohammer.presence import PresenceAttackMade
from rules.herohammer.recovery import Recovered
from rules.herohammer.wounds import Aided, Harmed
from rules.party import sheets

_STATES = {
    "stunned": "**Stunned**",
    "tough": "still standing, on Toughness",
    "out": "**Knocked Out**",
    "dying": "**dying**",
    "dead": "**dead**",
}
_AWE = {
    Awe.UNMOVED: "is unmoved",
    Awe.IMPRESSED: "is impressed",
    Awe.HESITANT: "**hesitates**, and has only half of the next Phase",
    Awe.AWED: "is **awed**: half DCV, and loses the next Phase",
    Awe.COWED: "is **cowed**: no DCV, loses the next Phase, and may well flee",
}
# By the half Phases that they took.
_QUICK_LOADS: dict[int | None, str] = {0: ", in no time at all", 1: ", in a Half Phase"}


def _values(ocv: int, dcv: int, modifiers: tuple[tuple[str, int], ...]) -> str:
    why = ", ".join(f"{label} {value:+}" for label, value in modifiers)
    return small(f"OCV {ocv}" + (f" ({why})" if why else "") + f" against DCV {dcv}")


class ShowOdds(Page, tag="HeroOdds"):
    attack: MakeAttack

    def show(self, ctx: CampaignContext) -> Message:
        action = self.attack.hero_action(ctx)
        hero, target = ctx.get(Hero, action.actor), ctx.get(Hero, action.target)
        access.require_readable(ctx, target)
        if stance := manoeuvres.standing_abort(ctx, target, action.weapon):
            target = manoeuvres.after_abort(target, stance)
        ocv, dcv = action.values(hero, target)
        block = manoeuvres.block_target(target, action.weapon, ocv)
        arm = hero.carried(action.weapon.name)
        found = rolls.odds_of(ocv, dcv, attacks.activation(ctx, hero, arm) if arm else None, block)
        title = f"**{escape(hero.name)}** at **{escape(target.name)}** with {escape(action.weapon.name)}"
        return Message(lines(title, _values(ocv, dcv, action.modifiers(hero)), odds.table(found)))


@case_of(render_event)
def show_tested(event: Tested, view: RenderContext) -> str:
    test = event.test
    how = f"by {abs(test.margin)}" if test.margin else "exactly"
    if test.natural in (rolls.ALWAYS_PASSES, rolls.ALWAYS_FAILS):
        how = f"on a natural {test.natural}"
    result = "makes" if test.passed else "fails"
    modifier = f", at {event.modifier:+}," if event.modifier else ""
    return f"{view.name(event.hero)} **{result}** the {view.words} roll{modifier} {how}."


@case_of(render_event)
def show_cast(event: Cast, view: RenderContext) -> str:
    strength = f", at **{event.active}** Active Points" if event.active else ""
    cost = f" for {event.end} END" if event.end else ""
    return f"{view.name(event.hero)} uses {view.words}{strength}{cost}."


@case_of(render_event)
def show_attacked(event: Attacked, view: RenderContext) -> str:
    attacker, target = view.name(event.attacker), view.name(event.target)
    if event.result == "misfire":
        return f"{attacker}'s {view.words} **misfires**, and the shot is lost."
    if event.result == "blocked":
        return f"{target} **blocks** {attacker}'s {view.words}."
    return lines(
        f"{attacker} **{'misses' if event.result == 'miss' else 'hits'}** {target} with {view.words}.",
        _values(event.ocv, event.dcv, event.modifiers),
        f"{target} is on guard, and spends {event.guarded} HAP to turn it." if event.guarded else "",
        f"{target} has the one defence that stops it." if event.result == "immune" else "",
    )


@case_of(render_event)
def show_harmed(event: Harmed, view: RenderContext) -> Message:
    name, taken, left = view.name(event.hero), event.taken, event.left
    where = f" to the {event.location.lower()}" if event.location else ""
    secret = sheets.is_secret(view.ctx, event.hero)
    state = f"{name} is {listing(_STATES[each] for each in event.states)}." if event.states else ""
    remaining = "" if secret else f" Left: {left.stun} STUN, {left.body} BODY"
    text = lines(
        f"{name} takes **{taken.stun} STUN** and **{taken.body} BODY**{where}.",
        small(f"{event.rolled.stun} STUN and {event.rolled.body} BODY before defences.{remaining}"),
        state,
    )
    aid = [Button("First aid", GiveAid(None, event.hero))] if "dying" in event.states else []
    return Message(text, aid, card=Card(news=(state,) if state else ()))


@case_of(render_event)
def show_gun_burst(event: GunBurst, view: RenderContext) -> str:
    if event.averted:
        return f"An 18! {view.name(event.hero)} clears the gun before it can burst."
    return f"An 18! **The gun blows up** in {view.name(event.hero)}'s hands."


@case_of(render_event)
def show_overawed(event: PresenceAttackMade, view: RenderContext) -> str:
    cause = "The smoke and thunder make" if event.powder else f"{view.name(event.hero)} makes"
    effects = (f"{view.name(id)} {_AWE[awe]}." for id, awe in event.targets)
    return lines(f"{cause} a Presence Attack of **{event.total}**.", effects)


@case_of(render_event)
def show_aided(event: Aided, view: RenderContext) -> str:
    result = "**stops**" if event.passed else "**fails** to stop"
    return f"{view.name(event.medic)} {result} {view.name(event.patient)}'s bleeding."


@case_of(render_event)
def show_loading(event: Loading, view: RenderContext) -> str:
    if event.left:
        return f"{view.name(event.hero)} is reloading {view.words}: {count(event.left, 'more Phase')}."
    return f"{view.name(event.hero)} has reloaded {view.words}{_QUICK_LOADS.get(event.halves, '')}."


@case_of(render_event)
def show_recovered(event: Recovered, view: RenderContext) -> str:
    title = {"phase": "Recovery", "turn": "Post-Segment 12", "rest": "Rest"}[event.when]
    rows = (
        f"{view.name(id)} recovers"
        if sheets.is_secret(view.ctx, id)
        else f"{view.name(id)} has {stun} STUN, {body} BODY, {end} END"
        for id, stun, end, body in event.heroes
    )
    return lines(
        f"**{title}:** {'; '.join(rows)}.",
        (f"{view.name(id)} comes round." for id in event.woke),
        (f"{view.name(id)} bleeds out, and is **dead**." for id in event.died),
    )


def gain_text(chance: SpendingChance, amount: int) -> str:
    return {
        "roll": f"+{amount} to {chance.label}",
        "dcv": f"+{amount} DCV",
        "body": f"+{amount} BODY",
        "presence": f"+{amount}D6 Presence",
        "spell": f"+{SPELL_BOOST * amount} Active Points",
    }[chance.use]


def _button(ctx: CampaignContext, latest: int, offer: PointsOffer) -> Button:
    chance, name = offer.chance, clip(ctx.named(offer.chance.hero) or "", 20)
    cost = chance.needed * (ALLY_COST if offer.ally else 1)
    label = f"{'Help ' if offer.ally else ''}{name}: {gain_text(chance, chance.needed)} ({cost} HAP)"
    return Button(label, TakeOffer(latest, offer.index, offer.ally), Style.PLAIN if offer.ally else Style.GO)


@case_of(render_event)
def show_points_offered(event: PointsOffered, view: RenderContext) -> Message:
    """Render buttons to spend points, and ping the player of whoever is hit, since it is not her turn."""
    if not view.live:
        return Message("")
    hit = (view.ctx.get(Hero, each.chance.hero) for each in event.offers if each.chance.use == "dcv")
    calls = (small(f"{view.ping(each.player)} Heroic Action Points could turn this hit.") for each in hit)
    buttons = [_button(view.ctx, event.latest_action, each) for each in event.offers[:BUTTON_LIMIT]]
    return Message(lines(calls), buttons)


@case_of(render_event)
def show_points_spent(event: PointsSpent, view: RenderContext) -> str:
    gain = gain_text(event.chance, event.amount)
    gain += f" for {view.name(event.chance.hero)}" if event.spender != event.chance.hero else ""
    return lines(
        f"{view.name(event.spender)} spends **{event.cost} HAP**: {gain}.",
        small(f"{event.left} left. With the same dice, it goes like this instead."),
    )
