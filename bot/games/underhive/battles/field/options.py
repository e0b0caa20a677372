"""The options that name a field or a square. They describe only the ground, and so no hidden fighter."""

from itertools import islice

from discord.app_commands import Transform

from bot.games.underhive.battles.drafts import lookup
from bot.games.underhive.battles.lookup import live_battle
from bot.games.underhive.context import Context
from bot.ui.matching import NOTE
from bot.ui.messages import SELECT_LIMIT
from bot.ui.options import Autocomplete, LabelledName
from rules.underhive.battle.field import squares
from rules.underhive.battle.field.squares import Square
from rules.underhive.battle.field.terrain import Terrain, terrain_of
from rules.underhive.battle.setup import editing


def _squares(ctx: Context, typed: str | None, *, to_stand_on: bool = False) -> list[str]:
    """Describe the first few squares whose names start with what was typed."""
    terrain = terrain_of(editing.battlefield(ctx, live_battle(ctx)).field)
    start = (typed or "").partition(NOTE)[0].replace(" ", "").upper()
    named = (at for at in sorted(terrain.tiles) if squares.name(at).startswith(start))
    fitting = (at for at in named if terrain.tiles[at].footing or not to_stand_on)
    return [_described(terrain, at) for at in islice(fitting, SELECT_LIMIT)]


def _described(terrain: Terrain, square: Square) -> str:
    tile = terrain.tiles[square]
    sheltered = tile.footing and terrain.shelter(square)
    return LabelledName(squares.name(square), f"{tile.name}, beside cover" if sheltered else tile.name)


OwnField = Transform[str, Autocomplete(lambda ctx, _: [each.name for each in lookup.saved_and_drafts(ctx)])]
AnyField = Transform[str, Autocomplete(lambda ctx, _: [each.name for each in lookup.field_options(ctx)])]
Corner = Transform[str, Autocomplete(lambda ctx, given: _squares(ctx, given.square))]
FarCorner = Transform[str, Autocomplete(lambda ctx, given: _squares(ctx, given.to))]
FreeSquare = Transform[str, Autocomplete(lambda ctx, given: _squares(ctx, given.square, to_stand_on=True))]
