"""How setting up, movement, annexation and exile read."""

from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, pose, tell
from bot.ui.text import count, listing
from bot.underhive import words
from bot.underhive.sector.arbitration.actions import RollForStations
from bot.underhive.sector.maps import actions
from bot.underhive.sector.maps.pages import ShowMap, public_map
from rules.underhive.sector import movement
from rules.underhive.sector.land import control, exile, footholds, scouting
from rules.underhive.sector.maps import setup


@tell.register
def _(event: actions.MapPosted, voice: Voice) -> Message:
    return public_map(voice, f"{voice.author} posts the map.", centre=event.centre)


@tell.register
def _(event: actions.MapPeekedAt, voice: Voice) -> str:
    return f"{voice.author}, as GM, looks at the secrets of **the whole map**."


@tell.register
def _(event: setup.SetupEvent, voice: Voice) -> str | Message:
    match event:
        case setup.MapLaid():
            text = lines(
                f"{voice.author} lays out the sector, with {count(event.stations, 'station')}.",
                "Gangs that are founded before the next turn opens get a settlement and five territories.",
            )
            return public_map(voice, text, [Button("Roll for stations", RollForStations(), Style.MAIN)])
        case setup.RolledForStations():
            rows = (
                f"{place}. {voice.name(gang)} ({roll})" for place, (gang, roll) in enumerate(event.rolls, 1)
            )
            return lines("**The order of choosing stations**", rows)
        case setup.Settled():
            return f"**{voice.name(event.gang)}** settles around the station at **{event.spot}**."
        case setup.LandPlaced() if voice.live and voice.visit.viewer.all_seeing:
            # Six for each gang would bury the GM's reply. They are in the log, and on her map.
            voice.dice_shown = True
            return ""
        case setup.LandPlaced():
            return (
                f"{event.spot}: {words.called(voice.visit.catalogue.lands, event.land)}"
                + " (home)" * event.home
            )


@pose.register
def _(question: setup.PickStation, voice: Voice) -> Message:
    return Message(
        f"Choose a station for **{voice.name(question.gang)}**.", [Button("See the map", ShowMap())]
    )


@tell.register
def _(event: scouting.Scouted, voice: Voice) -> str:
    land = words.called(voice.visit.catalogue.lands, event.land)
    return f"{voice.name(event.gang)} scouts {event.spot}: **{land}**."


@tell.register
def _(event: movement.MovementEvent, voice: Voice) -> str:
    match event:
        case movement.TurnedBack():
            return (
                f"Things have changed since the orders for {voice.names(event.fighters)}, who must stay put."
            )
        case movement.Confronted():
            attacker, defender = voice.name(event.attacker), voice.name(event.defender)
            return f"**Confrontation in {event.spot}:** {attacker} against {defender}."
        case movement.SecretLearned():
            found = f"> {voice.words}" if voice.words else "What it finds there is for the GM to say."
            return lines(f"{voice.name(event.gang)} enters Scum City.", found)


@tell.register
def _(event: control.ControlEvent, voice: Voice) -> str:
    if isinstance(event, control.Invited):
        verb = "is" if event.welcome else "is no longer"
        return f"{voice.name(event.guest)} {verb} welcome on the land of {voice.name(event.host)}."
    gang = voice.name(event.gang)
    match event:
        case control.ClaimBegun():
            return f"{gang} has held {listing(event.spots)} for one turn."
        case control.Annexed() | control.StationTaken():
            deed = "annexes" if isinstance(event, control.Annexed) else "takes control of the station at"
            return f"**{gang} {deed} {event.spot}**" + (
                f" from {voice.name(event.loser)}." if event.loser else "."
            )
        case control.Looted():
            return f"{gang} strips its old camp at {event.spot}, for {count(event.credits, 'credit')}."


@tell.register
def _(event: exile.ExileEvent, voice: Voice) -> str:
    gang = voice.name(event.gang)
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
            return f"**{gang}** is pardoned" + (
                f", for {count(event.price, 'credit')}." if event.price else "."
            )


@tell.register
def _(event: footholds.FellBack, voice: Voice) -> str:
    return f"{voice.name(event.gang)} falls back to {event.spot}: {voice.names(event.fighters)}."
