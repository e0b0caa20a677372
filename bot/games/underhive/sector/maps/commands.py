"""/map"""

from typing import Literal

from discord import app_commands
from discord.app_commands import Transform

from bot.delivery.interactions import respond
from bot.games.underhive.options import describe
from bot.games.underhive.sector.maps import actions, pages, places
from bot.ui.options import Autocomplete, Interaction

Place = Transform[str, Autocomplete(places.suggestions)]


@app_commands.command(name="map", description="See the sector, as far as your gang has scouted it")
@app_commands.guild_only
@app_commands.rename(centre="hex")
@describe(
    centre="A hex, town or gang to see in close-up",
    view="mine: what you know. public: what all know. post: put that in the thread. gm: everything",
)
async def show_map(
    interaction: Interaction, centre: Place = "", view: Literal["mine", "public", "post", "gm"] = "mine"
) -> None:
    if view in ("mine", "public"):
        await respond(interaction, pages.ShowMap(centre, view == "public"))
    elif view == "post":
        await respond(interaction, actions.PostMap(centre))
    else:
        await respond(interaction, actions.SeeEverything(centre))
