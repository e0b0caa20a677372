"""How attacks and conditions read. Each line leads with what happened, and the dice go under it."""

from dataclasses import replace

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.battles.panels import AskWhoWasCaught
from bot.games.underhive.battles.turns import crowds, melee_text
from bot.games.underhive.context import View
from bot.store.posts import Card
from bot.ui.dice_text import dice_line, dice_rows, mark
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event, render_question
from bot.ui.text import count, escape, listing
from rules import choices
from rules.play import RecordedEvent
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
# Of one fighter, and of several.
RECOVERIES = {
    Result.FLESH_WOUND: ("gets up, with a Flesh Wound", "get up, each with a Flesh Wound"),
    Result.DOWN: ("is still Down", "are still Down"),
    Result.OUT: ("goes **Out**", "go **Out**"),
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
            crowd = crowds.crowd_of(event, view.following()) if view.live else None
            return _struck_many(crowd, view) if crowd else Message(_struck(event, view), card=_card(event))
        case events.OutOfRange():
            reach = f"{view.name(event.attacker)}'s {means_name(view, event.means)}"
            return f"{view.name(event.victim)} is out of range of {reach}."
        case events.Scattered():
            attacker, weapon = view.name(event.attacker), _weapon(view, event.means)
            where = f"{event.metres:g} m off, at {event.hour} o'clock"
            if event.at:
                return f"{attacker} goes wide with {weapon}. The blast lands on {squares.name(event.at)}."
            return f"{attacker} misses {view.name(event.target)} with {weapon}. The blast lands {where}."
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
            test = f"{mark(event.success)} Leadership test ({event.leadership} or less)"
            return Message(lines(f"{view.name(event.psyker)} {verb} {power}.", test), card=Card(weight=1))
        case events.PerilsStruck():
            peril = PERILS[event.row].format(name=view.name(event.psyker), metres=event.metres)
            return Message(f"**Perils of the Warp.** {peril}", card=Card(weight=2 + Result.OUT))


def _card(event: events.Struck | events.Fought) -> Card:
    """Weigh an attack by its harm, so that the worst one leads its post."""
    return Card(weight=1 if stays_down(event) else 1 + event.result)


def _earned(view: View, fighter: int, xp: int) -> str:
    return f"⭐ {view.name(fighter)} earns {xp} XP." if xp else ""


def _weapon(view: View, means: str, mode: str = "") -> str:
    name, setting = means_name(view, means), f" ({escape(mode)})" if mode else ""
    return (name if means in view.ctx.catalogue.skills else f"the {name}") + setting


def _struck_many(crowd: crowds.Crowd, view: View) -> Message:
    first = crowd.blows[0]
    attacker, weapon = first.attacker or 0, _weapon(view, first.means, first.mode)
    earned = _earned(view, attacker, sum(each.xp for each in crowd.blows))
    text = lines(crowds.rows(crowd, view.name(attacker), weapon, view), earned)
    worst = max(map(_card, crowd.blows), key=lambda card: card.weight)
    # A button ends a post, so in a battle it waits for the next turn's call or the result.
    waits = any(isinstance(each.event, events.TurnCame | events.BattleEnded) for each in view.following())
    return Message(text, [] if waits else crowds.dice_buttons(view), card=worst, covers=crowd.covered)


def _struck(event: events.Struck, view: View) -> str:
    victim, means = view.name(event.victim), means_name(view, event.means)
    if event.attacker is None:
        return f"{victim} {suffered(event)}" + (f" ({means})." if means else ".")
    weapon = _weapon(view, event.means, event.mode)
    blow = f"{dealt(event).format(victim)} with {weapon}{NO_HARM.get(event.result, '')}"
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


def _alike(event: events.Marked | events.Recovered, view: View) -> tuple[list[int], list[RecordedEvent]]:
    """Return everyone who comes round in the same way in a row of lost turns, and the later events."""
    ids, covered = [event.fighter], []
    for each in view.following() if view.live else ():
        match other := each.event:
            case events.Marked(on=False) | events.Recovered():
                is_same = replace(other, fighter=event.fighter) == event
                if is_same and other.fighter not in ids:
                    ids.append(other.fighter)
                    covered.append(each)
            case _:
                break
    return ids, covered


def _came_round(event: events.Marked | events.Recovered, view: View) -> Message:
    """Render a recovery or a condition's end. In a post, those with the same news share a line."""
    ids, covered = _alike(event, view)
    if isinstance(event, events.Recovered):
        news = RECOVERIES[event.result][bool(covered)]
    else:
        news = f"{'are' if covered else 'is'} no longer {words.called(view.ctx.catalogue.marks, event.mark)}"
    view.dice_shown = bool(covered)
    rolls = [roll for each in (view.recorded, *covered) for roll in each.rolls]
    dice = dice_line(rolls) if covered and rolls else ""
    return Message(lines(f"{view.names(ids)} {news}.", dice), covers=covered)


@case_of(render_event)
def show_condition_event(event: events.ConditionEvent, view: View) -> str | Message:
    name, marks = view.name(event.fighter), view.ctx.catalogue.marks
    match event:
        case events.Marked(on=True):
            effect = escape(marks[event.mark].text) if event.mark in marks else ""
            return f"{name} is **{words.called(marks, event.mark)}**. {effect}"
        case events.Marked() | events.Recovered():
            return _came_round(event, view)
        case events.Lingers():
            return f"{name} is still {words.called(marks, event.mark)}."
        case events.Tested():
            return f"{name} {ORDEALS[event.ordeal][event.passed]}."
        case events.Hallucinated():
            return f"{name} {VISIONS[event.vision]}."
        case events.OldInjuryTested(how="sick"):
            return f"{name} is still sick from the sewage, and **misses this battle**."
        case events.OldInjuryTested():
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
