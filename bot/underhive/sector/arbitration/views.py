"""How the GM's changes to the map, and the doings of the authorities, read."""

from bot.ui.messages import lines
from bot.ui.telling import Voice, tell
from bot.ui.text import count, escape, listing, small
from bot.underhive.sector.arbitration import actions
from rules.underhive.sector.action import authorities
from rules.underhive.sector.maps import reshaping


@tell.register
def _(event: actions.Arbitrated, voice: Voice) -> str:
    return lines(small(f"{voice.author}, as GM, rules:"), voice.words and f"> {voice.words}")


@tell.register
def _(event: reshaping.ReshapingEvent, voice: Voice) -> str:
    match event:
        case reshaping.Reshaped(fact="owner"):
            return f"**{event.spot}** now belongs to {voice.name(event.gang) if event.gang else 'nobody'}."
        case reshaping.Reshaped():
            return f"The {event.fact} of **{event.spot}** " + (
                f"is now: {escape(event.value)}." if event.value else "is changed."
            )
        case reshaping.HazardSet(lifted=True):
            back = f" It goes back to {voice.name(event.owner)}." if event.owner else ""
            return f"The hazard in **{event.spot}** is lifted.{back}"
        case reshaping.HazardSet():
            loss = f" {voice.name(event.owner)} loses it until that is lifted." if event.owner else ""
            return f"**{event.spot} is declared a Hazard Territory.** Nobody may enter.{loss}"
        case reshaping.LineLaid():
            route = f"now calls at {listing(event.stops)}" if event.stops else "is torn up"
            return f"The Maglev line **{voice.words}** {route}."
        case reshaping.Relocated():
            return f"Now in **{event.spot}**: {voice.names(event.fighters)}."
        case reshaping.SecretKept():
            return "Scum City has a new secret."


@tell.register
def _(event: authorities.AuthorityEvent, voice: Voice) -> str:
    if isinstance(event, authorities.PatrolRolled):
        return (
            f"The Arbites hear of the fight in {event.spot}."
            if event.comes
            else "The Arbites look the other way."
        )
    gang = voice.name(event.gang)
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
