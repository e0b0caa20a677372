"""How setting up, movement, annexation and exile read."""

from bot.core.dispatch import case_of
from bot.games.underhive import words
from bot.games.underhive.context import View
from bot.games.underhive.sector.arbitration.actions import RollForStations
from bot.games.underhive.sector.maps import actions
from bot.games.underhive.sector.maps.pages import ShowMap, public_map
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event, render_question
from bot.ui.text import count, listing, small
from rules.underhive.sector import hexes, movement
from rules.underhive.sector.land import control, exile, gang_positions, scouting
from rules.underhive.sector.maps import setup

PROVISIONAL = (
    "It suits 6 to 10 gangs. With another number, it gives way to one that fits as turn 1 opens, "
    "unless you have edited it or rolled for stations."
)


@case_of(render_event)
def show_map_posted(event: actions.MapPosted, view: View) -> Message:
    return public_map(view, f"{view.author} posts the map.", centre=event.centre)


@case_of(render_event)
def show_map_peeked_at(event: actions.MapPeekedAt, view: View) -> str:
    return f"{view.author}, as GM, looks at the secrets of **the whole map**."


@case_of(render_event)
def show_setup_event(event: setup.SetupEvent, view: View) -> str | Message:
    match event:
        case setup.MapLaid():
            text = lines(
                f"{view.author} lays out the sector, with {count(event.stations, 'station')}.",
                "Gangs that are founded before the next turn opens get a settlement and five territories.",
                PROVISIONAL if view.live and hexes.require_sector(view.ctx).provisional else "",
            )
            return public_map(view, text, [Button("Roll for stations", RollForStations(), Style.MAIN)])
        case setup.RolledForStations():
            view.dice_shown = True
            order = ", ".join(f"{view.name(gang)} ({roll})" for gang, roll in event.rolls)
            ties = [str(each.faces[0]) for each in view.recorded.rolls if each.label == "Roll-off"]
            roll_offs = small(f"Ties were rolled off: {', '.join(ties)}") if ties else None
            text = f"The order of choosing stations: {order}."
            return lines(small(text) if view.live else text, roll_offs)
        case setup.Settled():
            settled, covered = view.run_of(setup.Settled)
            if not covered:
                return f"**{view.name(event.gang)}** settles around the station at **{event.spot}**."
            stations = ", ".join(f"{view.name(each.gang)} at **{each.spot}**" for each in settled)
            # A turn that opens in the same post is the bigger news.
            text, alone = f"The gangs settle: {stations}.", len([*view.following()]) == len(covered)
            return Message(text if alone else small(text), covers=covered)
        case setup.LandPlaced() if view.live and view.ctx.viewer.all_seeing:
            # Six for each gang would bury the GM's reply. They are in the log, and on her map.
            view.dice_shown = True
            return ""
        case setup.LandPlaced():
            placed, covered = view.run_of(setup.LandPlaced)
            lands = view.ctx.catalogue.lands
            rows = (
                f"{it.spot}: {words.called(lands, it.land)}{' (home)' if it.home else ''}" for it in placed
            )
            return Message(lines("**Your territories**" if covered else "", rows), covers=covered)


@case_of(render_question)
def ask_pick_station(question: setup.PickStation, view: View) -> Message:
    text = f"Choose a station for **{view.name(question.gang)}**."
    return Message(text, [Button("See the map", ShowMap())])


@case_of(render_event)
def show_movement_event(
    event: movement.MovementEvent | scouting.Scouted | gang_positions.FellBack, view: View
) -> str:
    match event:
        case scouting.Scouted():
            land = words.called(view.ctx.catalogue.lands, event.land)
            return f"{view.name(event.gang)} scouts {event.spot}: **{land}**."
        case gang_positions.FellBack():
            return f"{view.name(event.gang)} falls back to {event.spot}: {view.names(event.fighters)}."
        case movement.TurnedBack():
            return (
                f"Things have changed since the orders for {view.names(event.fighters)}, who must stay put."
            )
        case movement.Confronted():
            attacker, defender = view.name(event.attacker), view.name(event.defender)
            return f"**Confrontation in {event.spot}:** {attacker} against {defender}."
        case movement.SecretLearned():
            found = f"> {view.words}" if view.words else "What it finds there is for the GM to say."
            return lines(f"{view.name(event.gang)} enters Scum City.", found)


@case_of(render_event)
def show_control_event(event: control.ControlEvent, view: View) -> str:
    if isinstance(event, control.Invited):
        verb = "is" if event.welcome else "is no longer"
        return f"{view.name(event.guest)} {verb} welcome on the land of {view.name(event.host)}."
    gang = view.name(event.gang)
    match event:
        case control.ClaimBegun():
            return f"{gang} has held {listing(event.spots)} for one turn."
        case control.Annexed() | control.StationTaken():
            verb = "annexes" if isinstance(event, control.Annexed) else "takes control of the station at"
            loser = f" from {view.name(event.loser)}" if event.loser else ""
            return f"**{gang} {verb} {event.spot}**{loser}."
        case control.Looted():
            return f"{gang} strips its old camp at {event.spot}, for {count(event.credits, 'credit')}."


@case_of(render_event)
def show_exile_event(event: exile.ExileEvent, view: View) -> str:
    gang = view.name(event.gang)
    match event:
        case exile.Restarted(withdrew=True):
            return f"**{gang}** has lost its last territory, and withdraws to the station at {event.spot}."
        case exile.Restarted():
            return f"**{gang}** arrives late, and gets the bare station at {event.spot}."
        case exile.Fled():
            return f"With no territory, and nobody to rally it, **{gang} flees the sector**."
        case exile.Outlawed():
            why = "is banished" if event.banished else "has no station to go to"
            return f"**{gang}** {why}, and lives as **Outlaws** at {event.spot}."
        case exile.Pardoned():
            price = f", for {count(event.price, 'credit')}" if event.price else ""
            return f"**{gang}** is pardoned{price}."
