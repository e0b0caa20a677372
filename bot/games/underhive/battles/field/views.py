"""How moves, hiding, falls, rivers and scenarios read."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.battles.turns.views import means_name
from bot.games.underhive.context import View
from bot.store.posts import Card
from bot.ui.messages import Message
from bot.ui.rendering import render_event
from bot.ui.text import count
from rules.underhive.battle.field import generation, locations, squares
from rules.underhive.battle.field.layout import TILES
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.placement.deployment import LayInWait
from rules.underhive.battle.scenarios import SCENARIOS, objectives
from rules.underhive.battle.setup import editing, staging
from rules.underhive.battle.state import events

MOVES = {"follow": "follows up", "thrown": "is thrown", "placed": "is moved", "charge": "rushes"}
CLOUDS = {
    "stays": "hangs over {}",
    "fades": "at {} is thinning",
    "drifts": "drifts to {}",
    "clears": "at {} clears",
}
THICKNESS = {
    0: "as thin as water",
    1: "as thick as mud: swimmers make 1 m a turn",
    1.5: "like porridge: swimmers make 0.5 m a turn",
}
SOAKINGS = {
    "unharmed": "comes to no harm in",
    "flesh_wound": "takes a **Flesh Wound** in",
    "two_flesh_wounds": "takes **two Flesh Wounds** in",
    "unconscious": "is knocked **unconscious** by",
    "out": "is taken **Out** by",
}
ALARMS = {
    "quiet": "All is quiet. Only the sentries are on guard.",
    "seen": "**Alarm!** A sentry has seen an intruder.",
    "heard": "**Alarm!** The noise has roused everyone.",
    "screamers": "**Alarm!** An intruder has set off the screamers.",
    "time": "**Alarm!** The watch changes, and everyone is up.",
}


def _at(square: Square | None, word: str = "at") -> str:
    return f" {word} {squares.name(square)}" if square else ""


@case_of(render_event)
def show_move_event(event: events.MoveEvent | events.DoorMoved | LayInWait, view: View) -> str | Message:
    name = view.name(event.fighter)
    match event:
        case LayInWait():
            return f"{name} starts hidden in **{squares.name(event.at)}**."
        case events.DoorMoved():
            where = f"between {squares.name(event.first)} and {squares.name(event.second)}"
            return f"{name} **{'shuts' if event.shut else 'opens'}** the door {where}."
        case events.Went():
            verb = MOVES.get(event.how, f"{event.how}s")
            return f"{name} {verb} from {squares.name(event.start)} to **{squares.name(event.end)}**."
        case events.Leapt():
            return f"{name} leaps, for up to {event.metres} m more."
        case events.Bolted():
            return f"{name} {'blunders' if event.blindly else 'bolts for cover,'} up to {event.metres} m."
        case events.Hid():
            run, covered = view.run_of(events.Hid)
            hiding = f"{view.names(each.fighter for each in run)} **{'hide' if covered else 'hides'}**."
            return Message(hiding, covers=covered)
        case events.Revealed():
            found = f"{view.name(event.by)} **notices** {name}" if event.by else f"{name} **breaks cover**"
            return f"{found}{_at(event.at)}."
        case events.Searched():
            return f"{name} looks for {view.name(event.quarry)}, and isn't close enough to notice."
        case events.Watching():
            details = f", facing {event.facing}" if event.facing else ""
            if event.metres is not None:
                details = f", for foes {event.metres} m off"
            return f"{name} goes on **overwatch**{details}."
        case events.OpenedFire():
            far = "" if event.metres is None else f", {event.metres} m off"
            return f"{name} fires from **overwatch** as {view.name(event.target)} moves{far}."
        case events.Fell():
            return f"{name} {_fall(event)}."
        case events.Hurled():
            return f"{name} **hurls** {view.name(event.victim)} up to {event.metres} m."
        case events.Treated():
            return f"{name} treats {view.name(event.patient)} with a medi-pack."


def _fall(event: events.Fell) -> str:
    off = "off the bridge" if event.brink in ("bridge", "railings") else "off the edge"
    drop = f" {event.metres} m" if event.metres else ""
    return {
        "ground": f"**falls**{drop}{_at(event.at, 'to')}",
        "bank": f"falls{drop}, and hits the bank",
        "river": f"**falls {off} into the water**{_at(event.at)}",
        "harness": f"slips {off}, and hangs from a clip harness",
        "railings": "goes over the side, and **grabs the railings**",
    }[event.into]


@case_of(render_event)
def show_lobbed(event: events.BlastLanded | events.CloudChanged, view: View) -> str:
    where = squares.name(event.at)
    if isinstance(event, events.BlastLanded):
        return f"{view.name(event.attacker)} hits {where} with the {means_name(view, event.means)}."
    return f"The cloud {CLOUDS[event.how].format(where)}."


@case_of(render_event)
def show_river_event(event: events.RiverEvent, view: View) -> str:
    match event:
        case events.RiverFound():
            return f"There is a **{words.river_words(event.river)}**."
        case events.SewageThicknessRolled():
            return f"The sewage is {THICKNESS[event.drag]}."
        case events.Swam(how="climbs out"):
            return f"{view.name(event.fighter)} swims to the bank, and **climbs out**{_at(event.at)}."
        case events.Swam():
            way = " downstream" if event.how == "is swept" else " for the bank"
            return f"{view.name(event.fighter)} {event.how} {event.metres:g} m{way}{_at(event.at, 'to')}."
        case events.Soaked():
            sick = ", and will be **too sick for the next battle**" if event.soaking.sick else ""
            harm = f"{SOAKINGS[event.soaking.outcome]} the {LIQUIDS[event.liquid].name}"
            return f"{view.name(event.fighter)} {harm}{sick}."
        case events.Dropped():
            lost = f"**loses the {means_name(view, event.item)}** to the current"
            return f"{view.name(event.fighter)} {lost if event.item else 'keeps hold of every weapon'}."
        case events.GasIgnited():
            return f"{view.name(event.fighter)}'s shot **sets off a pocket of gas**."


@case_of(render_event)
def show_scenario_event(event: events.ScenarioEvent, view: View) -> str | Message:
    match event:
        case events.Staged():
            scenario = SCENARIOS[event.scenario]
            roles = f" {view.name(event.attacker)} attacks." if event.attacker else ""
            return f"**{scenario.name}**{_setting(event, view)}.{roles}\n{scenario.text}"
        case events.ObjectiveHandled(how="frees", captive=int(captive)):
            return Message(f"{view.name(event.fighter)} **frees** {view.name(captive)}.", card=Card(weight=1))
        case events.ObjectiveHandled():
            verb = "fails to damage" if event.how == "dents" else f"**{event.how}**"
            text = f"{view.name(event.fighter)} {verb} the {objectives.NAMES[event.kind]}."
            return Message(text, card=Card(weight=1))
        case events.AlarmRaised():
            return ALARMS[event.how]
        case events.Rewarded():
            land = words.called(view.ctx.catalogue.lands, event.land)
            prize = words.a(land) if land else count(event.credits, "credit")
            return f"{view.name(event.gang)} takes **{prize}**."


def _setting(event: events.Staged, view: View) -> str:
    # The one roll is the seed, which the text gives.
    view.dice_shown = view.live
    if ready := generation.ready_made().get(event.field):
        return f" at {ready.name}"
    if event.field == staging.SAVED:
        return f" at {view.words}" if view.words else ""
    if location := locations.LOCATIONS.get(event.field):
        return f", in {location.name} (seed {event.seed})"
    return "" if event.seed is None else f", on a generated field (seed {event.seed})"


@case_of(render_event)
def show_field_edited(event: editing.FieldEdited, view: View) -> str:
    area = " to ".join(map(squares.name, dict.fromkeys((event.first, event.last))))
    return f"{view.author} puts {TILES[event.sign].name} on {area}."
