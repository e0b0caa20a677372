"""/field"""

from discord import app_commands

from bot.delivery.interactions import respond
from bot.games.underhive.battles.field import actions, pages
from bot.games.underhive.battles.field.options import Corner, FarCorner, Foothold
from bot.games.underhive.battles.options import Target
from bot.ui.options import Interaction
from rules.underhive.battle.field.layout import TILES

field = app_commands.Group(name="field", description="The map of a Necromunda battle", guild_only=True)


@field.command(description="See the field in private, with your own hidden fighters")
async def show(interaction: Interaction) -> None:
    await respond(interaction, pages.ShowField())


@field.command(description="Change where a fighter starts. A GM can put anyone anywhere")
@app_commands.describe(fighter="Who", square="Where, such as F7")
async def place(interaction: Interaction, fighter: Target, square: Foothold) -> None:
    await respond(interaction, actions.PlaceFighter(fighter, square))


@field.command(description="For a GM: change a square, or a rectangle of them")
@app_commands.describe(
    what="What stands there", square="Where, such as F7", to="The opposite corner of a rectangle"
)
@app_commands.choices(what=[app_commands.Choice(name=tile.name, value=tile.name) for tile in TILES.values()])
async def build(interaction: Interaction, what: str, square: Corner, to: FarCorner | None = None) -> None:
    await respond(interaction, actions.BuildOnField(what, square, to))
