"""How HeroHammer's rolls and fights read."""

from bot.herohammer.play.actions import HeroGiveAid, HeroStrike, HeroTakeOffer
from bot.party import access
from bot.store.visit import Visit
from bot.ui import odds
from bot.ui.messages import BUTTON_LIMIT, Button, Message, Page, Style, lines
from bot.ui.telling import Voice, tell
from bot.ui.text import clip, count, escape, listing, small
from rules.herohammer import attacks, manoeuvres, rolls
from rules.herohammer.attacks import HeroAttacked, HeroGunBurst
from rules.herohammer.checks import HeroCast, HeroTested
from rules.herohammer.deeds import HeroOffer, HeroPointsOffered, HeroPointsSpent
from rules.herohammer.heroes import Awe, Hero
from rules.herohammer.luck import ALLY_COST, SPELL_BOOST, Opening
from rules.herohammer.phases import HeroLoading
from rules.herohammer.presence import HeroOverawed
from rules.herohammer.recovery import HeroRecovered
from rules.herohammer.wounds import HeroAided, HeroHarmed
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
    return small(f"OCV {ocv}" + f" ({why})" * bool(why) + f" against DCV {dcv}")


class HeroOdds(Page):
    attack: HeroStrike

    def show(self, visit: Visit) -> Message:
        deed = self.attack.deed(visit)
        hero, target = visit.get(Hero, deed.actor), visit.get(Hero, deed.target)
        access.require_readable(visit, target)
        if stance := manoeuvres.standing_abort(visit, target, deed.weapon):
            target = manoeuvres.after_abort(target, stance)
        ocv, dcv = deed.values(hero, target)
        block = manoeuvres.block_target(target, deed.weapon, ocv)
        arm = hero.carried(deed.weapon.name)
        found = rolls.odds_of(ocv, dcv, attacks.activation(visit, hero, arm) if arm else None, block)
        title = f"**{escape(hero.name)}** at **{escape(target.name)}** with {escape(deed.weapon.name)}"
        return Message(lines(title, _values(ocv, dcv, deed.modifiers(hero)), odds.table(found)))


@tell.register
def _(event: HeroTested, voice: Voice) -> str:
    test = event.test
    how = f"by {abs(test.margin)}" if test.margin else "exactly"
    how = f"on a natural {test.natural}" if test.natural in (rolls.ALWAYS_PASSES, rolls.ALWAYS_FAILS) else how
    result = "makes" if test.passed else "fails"
    modifier = f", at {event.modifier:+}," * bool(event.modifier)
    return f"{voice.name(event.hero)} **{result}** the {voice.words} roll{modifier} {how}."


@tell.register
def _(event: HeroCast, voice: Voice) -> str:
    strength = f", at **{event.active}** Active Points" if event.active else ""
    cost = f" for {event.end} END" if event.end else ""
    return f"{voice.name(event.hero)} uses {voice.words}{strength}{cost}."


@tell.register
def _(event: HeroAttacked, voice: Voice) -> str:
    attacker, target = voice.name(event.attacker), voice.name(event.target)
    if event.result == "misfire":
        return f"{attacker}'s {voice.words} **misfires**, and the shot is lost."
    if event.result == "blocked":
        return f"{target} **blocks** {attacker}'s {voice.words}."
    return lines(
        f"{attacker} **{'misses' if event.result == 'miss' else 'hits'}** {target} with {voice.words}.",
        _values(event.ocv, event.dcv, event.modifiers),
        f"{target} is on guard, and spends {event.guarded} HAP to turn it." * bool(event.guarded),
        f"{target} has the one defence that stops it." * (event.result == "immune"),
    )


@tell.register
def _(event: HeroHarmed, voice: Voice) -> Message:
    name, taken, left = voice.name(event.hero), event.taken, event.left
    where = f" to the {event.location.lower()}" * bool(event.location)
    secret = sheets.is_secret(voice.visit, event.hero)
    text = lines(
        f"{name} takes **{taken.stun} STUN** and **{taken.body} BODY**{where}.",
        small(
            f"{event.rolled.stun} STUN and {event.rolled.body} BODY before defences."
            + f" Left: {left.stun} STUN, {left.body} BODY" * (not secret)
        ),
        f"{name} is {listing(_STATES[each] for each in event.states)}." if event.states else None,
    )
    return Message(text, [Button("First aid", HeroGiveAid(None, event.hero))] * ("dying" in event.states))


@tell.register
def _(event: HeroGunBurst, voice: Voice) -> str:
    if event.averted:
        return f"An 18! {voice.name(event.hero)} clears the gun before it can burst."
    return f"An 18! **The gun blows up** in {voice.name(event.hero)}'s hands."


@tell.register
def _(event: HeroOverawed, voice: Voice) -> str:
    cause = "The smoke and thunder make" if event.powder else f"{voice.name(event.hero)} makes"
    effects = (f"{voice.name(id)} {_AWE[awe]}." for id, awe in event.targets)
    return lines(f"{cause} a Presence Attack of **{event.total}**.", effects)


@tell.register
def _(event: HeroAided, voice: Voice) -> str:
    result = "**stops**" if event.passed else "**fails** to stop"
    return f"{voice.name(event.medic)} {result} {voice.name(event.patient)}'s bleeding."


@tell.register
def _(event: HeroLoading, voice: Voice) -> str:
    if event.left:
        return f"{voice.name(event.hero)} is reloading {voice.words}: {count(event.left, 'more Phase')}."
    return f"{voice.name(event.hero)} has reloaded {voice.words}{_QUICK_LOADS.get(event.halves, '')}."


@tell.register
def _(event: HeroRecovered, voice: Voice) -> str:
    title = {"phase": "Recovery", "turn": "Post-Segment 12", "rest": "Rest"}[event.when]
    rows = (
        f"{voice.name(id)} (hidden)"
        if sheets.is_secret(voice.visit, id)
        else f"{voice.name(id)} has {stun} STUN, {body} BODY, {end} END"
        for id, stun, end, body in event.heroes
    )
    return lines(
        f"**{title}:** {'; '.join(rows)}.",
        (f"{voice.name(id)} comes round." for id in event.woke),
        (f"{voice.name(id)} bleeds out, and is **dead**." for id in event.died),
    )


def _gain(opening: Opening, amount: int) -> str:
    return {
        "roll": f"+{amount} to {opening.label}",
        "dcv": f"+{amount} DCV",
        "body": f"+{amount} BODY",
        "presence": f"+{amount}D6 Presence",
        "spell": f"+{SPELL_BOOST * amount} Active Points",
    }[opening.use]


def _button(visit: Visit, moment: int, offer: HeroOffer) -> Button:
    opening, name = offer.opening, clip(visit.named(offer.opening.hero) or "", 20)
    cost = opening.needed * (ALLY_COST if offer.ally else 1)
    label = f"{'Help ' * offer.ally}{name}: {_gain(opening, opening.needed)} ({cost} HAP)"
    return Button(
        label, HeroTakeOffer(moment, offer.index, offer.ally), Style.PLAIN if offer.ally else Style.GO
    )


@tell.register
def _(event: HeroPointsOffered, voice: Voice) -> Message:
    """The one who is hit may not be looking, so she is called."""
    if not voice.live:
        return Message("")
    hit = (voice.visit.get(Hero, each.opening.hero) for each in event.offers if each.opening.use == "dcv")
    calls = (small(f"{voice.call(each.player)} Heroic Action Points could turn this hit.") for each in hit)
    buttons = [_button(voice.visit, event.moment, each) for each in event.offers[:BUTTON_LIMIT]]
    return Message(lines(calls), buttons)


@tell.register
def _(event: HeroPointsSpent, voice: Voice) -> str:
    gain = _gain(event.opening, event.amount)
    gain += f" for {voice.name(event.opening.hero)}" * (event.spender != event.opening.hero)
    return lines(
        f"{voice.name(event.spender)} spends **{event.cost} HAP**: {gain}.",
        small(f"{event.left} left. With the same dice, it goes like this instead."),
    )
