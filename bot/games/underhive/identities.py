"""The colours and bylines of gangs and fighters, for their cards."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import Context
from bot.store.posts import Card
from bot.ui.cards import DOT, render_identity
from bot.ui.pictures import COLOURS
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Fighter, Gang
from rules.underhive.sector import hexes


def gang_colour(ctx: Context, gang: int, scene: str | None = None) -> str:
    """Return the colour that a gang has in the picture: its side's on a battlefield, or else the sector's."""
    kind, _, id = (scene or "").partition(":")
    battle = ctx.find(Battle, int(id)) if kind == "battle" else None
    if battle and battle.battlefield and gang in battle.sides:
        place = battle.sides.index(gang)
    elif map_state := hexes.map_state_of(ctx, gang):
        place = map_state.colour
    else:
        place = sum(each.id < gang for each in ctx.all(Gang))
    return COLOURS[place % len(COLOURS)]


@case_of(render_identity)
def identify_gang(gang: Gang, ctx: Context, scene: str | None) -> Card:
    return Card(gang_colour(ctx, gang.id, scene), gang.name)


@case_of(render_identity)
def identify_fighter(fighter: Fighter, ctx: Context, scene: str | None) -> Card:
    byline = DOT.join(filter(None, (fighter.name, ctx.named(fighter.gang))))
    return Card(gang_colour(ctx, fighter.gang, scene), byline)
