"""Posts for the GM's changes to the map, and for the authorities."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.games.underhive.sector.arbitration import actions
from bot.ui.messages import lines
from bot.ui.rendering import render_event
from bot.ui.text import count, escape, listing, small
from rules.underhive.sector.action import authorities
from rules.underhive.sector.maps import map_edits


@case_of(render_event)
def show_map_edit(event: actions.Arbitrated | map_edits.ReshapingEvent, view: View) -> str:
    match event:
        case actions.Arbitrated():
            return lines(small(f"{view.author}, as GM, rules:"), view.words and f"> {view.words}")
        case map_edits.Reshaped(fact="owner"):
            return f"**{event.spot}** now belongs to {view.name(event.gang) if event.gang else 'nobody'}."
        case map_edits.Reshaped():
            change = f"is now: {escape(event.value)}" if event.value else "is changed"
            return f"The {event.fact} of **{event.spot}** {change}."
        case map_edits.HazardSet(lifted=True):
            back = f" It goes back to {view.name(event.owner)}." if event.owner else ""
            return f"The hazard in **{event.spot}** is lifted.{back}"
        case map_edits.HazardSet():
            loss = f" {view.name(event.owner)} loses it until that is lifted." if event.owner else ""
            return f"**{event.spot} is declared a Hazard Territory.** Nobody may enter.{loss}"
        case map_edits.LineLaid():
            route = f"now calls at {listing(event.stops)}" if event.stops else "is torn up"
            return f"The Maglev line **{view.words}** {route}."
        case map_edits.Relocated():
            return f"Now in **{event.spot}**: {view.names(event.fighters)}."
        case map_edits.SecretWritten():
            return "Scum City has a new secret."


@case_of(render_event)
def show_authority_event(event: authorities.AuthorityEvent, view: View) -> str:
    if isinstance(event, authorities.PatrolRolled):
        if event.comes:
            return f"The Arbites hear of the fight in {event.spot}."
        return f"The Arbites ignore the fight in {event.spot}."
    gang = view.name(event.gang)
    match event:
        case authorities.ForceCame(called=True):
            return f"**{gang}** is called, and will be in {event.spot} next turn."
        case authorities.ForceCame():
            return f"**{gang}** is now in {event.spot}."
        case authorities.ForceLeft():
            return f"{gang} stands down."
        case authorities.Sanctioned(lifted=True):
            return f"A sanction on {gang} is lifted, leaving {event.sanctions}."
        case authorities.Sanctioned():
            tally = f"That makes {event.sanctions}, and {authorities.BANISHED_AT} mean banishment."
            return f"**{gang} is sanctioned**, and fined {_fine(event.fine, event.unpaid)}. {tally}"
        case authorities.Fined():
            return f"**{gang}** is fined {_fine(event.credits, event.unpaid)}."


def _fine(credits: int, unpaid: int) -> str:
    fine = count(credits, "credit")
    return f"{fine}, but can pay only {credits - unpaid:,}" if unpaid else fine
