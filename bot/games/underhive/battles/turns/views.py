"""How attacks and conditions read. Each line leads with what happened, and the dice go under it."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.battles.panels import AskWhoWasCaught
from bot.games.underhive.battles.turns import melee_text
from bot.games.underhive.context import View
from bot.store.posts import Card
from bot.ui.dice_text import dice_line, dice_rows
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event, render_question
from bot.ui.text import count, escape, listing
from rules import choices
from rules.underhive.battle.combat import perils
from rules.underhive.battle.consequences import areas
from rules.underhive.battle.field import squares
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.wounds import Result

DEALT = {
    Result.MISS: "misses {}",
    Result.NO_WOUND: "hits {}",
    Result.SAVED: "hits {}",
    Result.WOUNDED: "**wounds** {}",
    Result.FLESH_WOUND: "gives {} a **Flesh Wound**",
    Result.DOWN: "puts {} **Down**",
    Result.OUT: "takes {} **Out**",
}
# What follows the weapon, after a hit that changes nothing.
NO_HARM = {Result.NO_WOUND: ", but does no harm", Result.SAVED: ", but the save holds"}
SUFFERED = {
    Result.MISS: "is untouched",
    Result.NO_WOUND: "is unhurt",
    Result.SAVED: "saves",
    Result.WOUNDED: "is **wounded**",
    Result.FLESH_WOUND: "takes a **Flesh Wound**",
    Result.DOWN: "goes **Down**",
    Result.OUT: "goes **Out**",
}
AMMO = {
    "held": "{name}'s {item} still has ammo.",
    "jammed": "{name}'s {item} is **out of ammo** for this battle.",
    "spent": "{name} has used up the {item} for this battle.",
    "exploded": "{name}'s {item} **explodes**.",
}
PERILS = {
    1: "{name} goes **Out** in a wave of force that hits everyone within 5 m.",
    2: "Rage pours into {name}.",
    3: "{name}'s mind fills with visions.",
    4: "A shriek carries {metres} m, and everyone who hears it tests for Terror.",
    5: "Something comes through.",
    6: "A vortex opens, and pulls at everyone within 3 m of {name}.",
}
REACHES = {perils.InWave: "within 5 m", perils.InVortex: "within 3 m"}
ORDEALS = {
    "fear": ("is **afraid**", "masters the Fear"),
    "terror": ("is **terrified**", "stands up to the Terror"),
    "stupidity": ("stands and stares", "keeps a clear head"),
    "disengage": ("can't break away", "breaks away"),
    "resist": ("succumbs", "resists"),
    "nerve": ("sees a friend fall, and **panics**", "sees a friend fall, and stands firm"),
    "edge": ("is caught by its edge", "is just clear of it"),
    "footing": ("slips", "keeps clear of the edge"),
    "screamers": ("treads on a screamer", "steps past the screamers"),
}
VISIONS = {
    "flees": "sees horrors, and runs",
    "freezes": "stands staring at nothing",
    "shoots": "sees enemies everywhere",
    "attacks": "takes a friend for a foe",
    "clear": "sees straight for now",
}
RECOVERIES = {
    Result.FLESH_WOUND: "gets up, with a Flesh Wound",
    Result.DOWN: "is still Down",
    Result.OUT: "goes **Out**",
}
OLD_INJURIES = {"down": "starts the battle **Down**", "stays away": "can't come", "fine": "is fit to fight"}


def dealt(event: events.Struck | events.Fought) -> str:
    """Return what the attacker did, with a place for the victim's name."""
    return "hits {}, who stays Down," if stays_down(event) else DEALT[event.result]


def suffered(event: events.Struck | events.Fought) -> str:
    return "stays Down" if stays_down(event) else SUFFERED[event.result]


def stays_down(event: events.Struck | events.Fought) -> bool:
    return event.was_down and Result.WOUNDED <= event.result < Result.OUT


def means_name(view: View, key: str) -> str:
    catalogue = view.ctx.catalogue
    if key in catalogue.skills:
        return words.called(catalogue.skills, key)
    return words.called(catalogue.items if key in catalogue.items else catalogue.marks, key).lower()


@case_of(render_event)
def show_attack_event(event: events.AttackEvent, view: View) -> str | Message:
    match event:
        case events.Struck():
            return Message(_struck(event, view), card=_card(event))
        case events.OutOfRange():
            reach = f"{view.name(event.attacker)}'s {means_name(view, event.means)}"
            return f"{view.name(event.victim)} is out of range of {reach}."
        case events.Scattered():
            shot = f"{view.name(event.attacker)}'s {means_name(view, event.means)}"
            where = f"{event.metres:g} m off, at {event.hour} o'clock"
            if event.at:
                return f"{shot} goes wide, and lands on {squares.name(event.at)}."
            return f"{shot} misses {view.name(event.target)}, and lands {where}."
        case events.Jammed():
            return AMMO[event.how].format(name=view.name(event.fighter), item=means_name(view, event.item))
        case events.Fought():
            return Message(_fought(event, view), card=_card(event))
        case events.Disarmed():
            weapon = means_name(view, event.item)
            return f"{view.name(event.fighter)} is **disarmed**, and loses the {weapon}."
        case events.Cast():
            on = f" on {view.name(event.target)}" if event.target != event.psyker else ""
            verb = "uses" if event.success else "fails to use"
            power = f"**{means_name(view, event.power)}**{on}"
            said = f"{view.name(event.psyker)} {verb} {power} (Leadership {event.leadership})"
            return Message(said, card=Card(weight=1))
        case events.PerilsStruck():
            peril = PERILS[event.row].format(name=view.name(event.psyker), metres=event.metres)
            return Message(f"**Perils of the Warp.** {peril}", card=Card(weight=2 + Result.OUT))


def _card(event: events.Struck | events.Fought) -> Card:
    """Weigh an attack by its harm, so that the worst one leads its post."""
    return Card(weight=1 if stays_down(event) else 1 + event.result)


def _earned(view: View, fighter: int, xp: int) -> str:
    return f"⭐ {view.name(fighter)} earns {xp} XP." if xp else ""


def _struck(event: events.Struck, view: View) -> str:
    victim, means = view.name(event.victim), means_name(view, event.means)
    if event.attacker is None:
        return f"{victim} {suffered(event)}" + (f" ({means})." if means else ".")
    weapon = means if event.means in view.ctx.catalogue.skills else f"the {means}"
    setting = f" ({escape(event.mode)})" if event.mode else ""
    blow = f"{dealt(event).format(victim)} with {weapon}{setting}{NO_HARM.get(event.result, '')}"
    headline = f"{view.name(event.attacker)} {blow}."
    return lines(headline, _earned(view, event.attacker, event.xp))


def _scores(event: events.Fought, view: View) -> tuple[str, str]:
    """Return how the round's scores add up, and the dice that followed from it."""
    if event.swings is None:
        return "WS and bonuses: {} against {}.".format(*event.scores), ""
    view.dice_shown = True
    rest = [roll for roll in view.recorded.rolls if not melee_text.is_swing(roll)]
    show = dice_rows if view.live else dice_line
    return lines(melee_text.score_rows(event, view)), show(rest) if rest else ""


def _fought(event: events.Fought, view: View) -> str:
    attacker, defender = view.name(event.attacker), view.name(event.defender)
    opening = f"{attacker} {'charges' if event.charged else 'fights'} {defender}"
    scores, rest = _scores(event, view)
    if not event.hits:
        return lines(f"{opening}, and neither lands a blow.", scores, rest)
    if not event.weapons:
        return lines(f"{opening}, and {view.name(event.winner)} gets a grip.", scores, rest)
    result = f"{view.name(event.loser)} {suffered(event)}"
    used = listing(dict.fromkeys(means_name(view, key) for key in event.weapons))
    hits = f"{view.name(event.winner)} lands {count(abs(event.hits), 'hit')} with the {used}."
    earned = _earned(view, event.winner, event.xp)
    return lines(f"{opening}, and {result}.", scores, hits, rest, earned)


@case_of(render_event)
def show_condition_event(event: events.ConditionEvent, view: View) -> str:
    name, marks = view.name(event.fighter), view.ctx.catalogue.marks
    match event:
        case events.Marked(on=True):
            effect = escape(marks[event.mark].text) if event.mark in marks else ""
            return f"{name} is **{words.called(marks, event.mark)}**. {effect}"
        case events.Marked():
            return f"{name} is no longer {words.called(marks, event.mark)}."
        case events.Lingers():
            return f"{name} is still {words.called(marks, event.mark)}."
        case events.Tested():
            return f"{name} {ORDEALS[event.ordeal][event.passed]}."
        case events.Recovered():
            return f"{name} {RECOVERIES[event.result]}."
        case events.Hallucinated():
            return f"{name} {VISIONS[event.vision]}."
        case events.Flared(how="sick"):
            return f"{name} is still sick from the sewage, and **misses this battle**."
        case events.Flared():
            return f"Old injuries: {name} {OLD_INJURIES[event.how]}."
        case events.Healed():
            return f"{name} {'gets up, with a Flesh Wound' if event.got_up else 'is healed'}."


@case_of(render_question)
def ask_caught(question: areas.Caught, view: View) -> Message:
    reach = REACHES.get(type(question), "under the blast")
    known = question.inside + question.edge
    text = f"Who else is {reach}, besides {view.names(known)}?" if known else f"Is anyone {reach}?"
    battle = view.ctx.find(Battle, question.battle)
    pending = choices.pending(view.ctx, battle) if battle else []
    waiting = [each for each in pending if each.question == question]
    return Message(text, [Button("Name them", AskWhoWasCaught(each.id), Style.GO) for each in waiting[:1]])
