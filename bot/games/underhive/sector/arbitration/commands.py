"""/sector"""

from typing import Any, Literal

from discord import app_commands
from discord.app_commands import Range, Transform

from bot.delivery.interactions import respond
from bot.games.underhive.context import Context
from bot.games.underhive.options import Credits, GangName, Reason, from_catalogue, living_names, names
from bot.games.underhive.sector.arbitration import actions
from bot.games.underhive.sector.deck.actions import ChooseNextCard, SwitchDeck
from bot.games.underhive.sector.deck.panels import ShowEvents
from bot.games.underhive.sector.mail import actions as mail
from bot.games.underhive.sector.mail.panels import LONGEST, WriteBriefing
from bot.games.underhive.sector.maps.commands import Place
from bot.ui.options import Autocomplete, Interaction, choices, describer
from rules.errors import Refusal
from rules.underhive.battle.field.liquids import LIQUIDS
from rules.underhive.records import Gang
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.hexes import Force
from rules.underhive.sector.maps import layouts

group = app_commands.Group(name="sector", description="The GM's tools for the map campaign", guild_only=True)
describe = describer(hex="Which hex, like C7", reason="Why, for the record")


def _movable(ctx: Context, given: Any) -> list[str]:
    return names(ctx.all(Gang)) + living_names(ctx)


def _forces(ctx: Context, given: Any) -> list[str]:
    return names(gang for gang in ctx.all(Gang) if gang.boss is None and hexes.map_state_of(ctx, gang.id))


LandName = Transform[str, from_catalogue("lands")]
EventName = Transform[str, from_catalogue("events")]
LineName = Transform[str, Autocomplete(lambda ctx, _: names(hexes.require_sector(ctx).lines))]
Movable = Transform[str, Autocomplete(_movable, several=True)]
ForceName = Transform[str, Autocomplete(_forces)]


@group.command(description="Lay out a map that suits the number of gangs")
@describe(
    gangs="How many gangs to make room for (those here, if left out)",
    seed="Any number. The same one gives the same map",
)
async def create(
    interaction: Interaction,
    gangs: Range[int, layouts.FEWEST_GANGS, layouts.MOST_GANGS] | None = None,
    seed: int | None = None,
) -> None:
    await respond(interaction, actions.LayMap(gangs, seed))


@group.command(description="Roll for the order in which the gangs choose their stations")
async def start(interaction: Interaction) -> None:
    await respond(interaction, actions.RollForStations())


@group.command(description="Give a briefing or announce an event, to everyone or to one gang in private")
@describe(text="What to say (a form opens, if left out)", gang="Tell only this gang")
async def brief(
    interaction: Interaction, text: Range[str, None, LONGEST] | None = None, gang: GangName | None = None
) -> None:
    await respond(interaction, mail.Brief(gang, text) if text else WriteBriefing(gang))


@group.command(description="Set a treacherous condition or an event for this turn")
@choices(condition={key: f"{each.name}: {each.text}" for key, each in conditions.KINDS.items()})
@describe(
    condition="Which (a D6 decides, if left out)", gang="Only for this gang, in private", lift="End it early"
)
async def condition(
    interaction: Interaction, condition: str | None = None, gang: GangName | None = None, lift: bool = False
) -> None:
    await respond(interaction, mail.SetCondition(condition, gang, lift))


@group.command(description="See the events that are running. A GM can preview, swap or veto the next")
@describe(next="The event to deal next turn", deck="Whether an event is dealt in each turn")
async def events(
    interaction: Interaction, next: EventName | None = None, deck: Literal["on", "off"] | None = None
) -> None:
    if next and deck == "off":
        raise Refusal("With the deck off there is no next event. Leave out next or deck.")
    if next:
        await respond(interaction, ChooseNextCard((next,)))
    else:
        await respond(interaction, SwitchDeck(on=deck == "on") if deck else ShowEvents())


@group.command(description="Answer or decline the gangs' questions")
async def questions(interaction: Interaction) -> None:
    await respond(interaction, mail.ReadQuestions())


@group.command(name="hex", description="Change a hex")
@choices(river={key: key for key in ("none", *LIQUIDS)})
@describe(
    kind="What sort of hex it is",
    territory="What it holds",
    owner="Give it to this gang",
    vacate="Take it from its owner",
    river="The river that runs through its battles",
)
async def edit_hex(
    interaction: Interaction,
    hex: Place,
    kind: actions.Kind | None = None,
    territory: LandName | None = None,
    owner: GangName | None = None,
    vacate: bool = False,
    river: str | None = None,
) -> None:
    await respond(interaction, actions.EditHex(hex, kind, territory, owner, vacate, river))


@group.command(description="Declare a Hazard Territory, or lift one")
@describe(lift="Open the hex again")
async def hazard(interaction: Interaction, hex: Place, lift: bool = False, reason: Reason = "") -> None:
    await respond(interaction, actions.SetHazard(hex, lift, reason))


@group.command(description="Lay, reroute or tear up a Maglev line")
@describe(name="The line", stops="The hexes that it runs between, like C3 F2 I2 (it is torn up, if left out)")
async def line(interaction: Interaction, name: LineName, stops: Range[str, None, 200] = "") -> None:
    await respond(interaction, actions.LayLine(name, stops))


@group.command(description="Write what a gang finds in Scum City")
@describe(text="Shown in private to each gang that gets there")
async def secret(interaction: Interaction, text: Range[str, None, LONGEST]) -> None:
    await respond(interaction, actions.SetHexSecret(text))


@group.command(description="Put fighters, a gang or a force in a hex, or bring a gang of NPCs on to the map")
@describe(who="Fighters or gangs, with commas between")
async def move(interaction: Interaction, who: Movable, hex: Place) -> None:
    await respond(interaction, actions.Relocate(who, hex))


@group.command(description="Make a confrontation that the orders did not")
@describe(attacker="A gang or force in the hex", defender="Another, or its owner")
async def clash(interaction: Interaction, hex: Place, attacker: GangName, defender: GangName) -> None:
    await respond(interaction, actions.StageConfrontation(hex, attacker, defender))


@group.command(description="Put an Arbites patrol, Guilders, the Flamingos or the PDF on the map")
@describe(force="Who. The PDF arrives next turn")
async def send(interaction: Interaction, force: Force, hex: Place) -> None:
    await respond(interaction, actions.SendForce(force, hex))


@group.command(description="Take one of the authorities, or a gang of NPCs, off the map")
@describe(force="The force to take off the map")
async def recall(interaction: Interaction, force: ForceName) -> None:
    await respond(interaction, actions.RecallForce(force))


@group.command(description="Fine, sanction, outlaw or pardon a gang")
@describe(gang="Which gang", penalty="What to do", credits="How much, for a fine")
async def penalty(
    interaction: Interaction,
    gang: GangName,
    penalty: actions.Penalty,
    credits: Credits = 0,
    reason: Reason = "",
) -> None:
    await respond(interaction, actions.Penalise(gang, penalty, credits, reason))


@group.command(description="Pause every deadline, turn off those of the phases, or run the clock again")
@describe(set="What the clock should do")
async def clock(interaction: Interaction, set: Literal["pause", "run", "off"]) -> None:
    await respond(interaction, actions.SetTurnClock(set))
