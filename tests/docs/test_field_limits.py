from bot.games.underhive.battles.drafts import actions, backdrops, grids, importing, uvtt
from rules.underhive.battle.field import layout, playable
from rules.underhive.battle.setup import saved_fields
from tests.docs.test_limits import KB, MB, stated


def test_the_limits_of_fields_have_the_codes_figures():
    assert stated("Fields") == {
        "A file": [importing.MOST_BYTES / MB, grids.MOST_BYTES / KB],
        "A pasted grid": [actions.FORM_LIMIT],
        "A field": [layout.MOST_COLUMNS, layout.MOST_ROWS, playable.SHORTEST_SIDE, playable.SHORTEST_SIDE],
        "Walls in a VTT file": [uvtt.MOST_POINTS, uvtt.LONGEST_WALLS],
        "Fields": [saved_fields.MOST_SAVED, saved_fields.MOST_DRAFTS],
        "Labels on a field": [layout.MOST_LABELS, layout.LONGEST_LABEL],
        "Hexes tied to a field": [saved_fields.MOST_HEXES],
        "A picture, as it is kept": [backdrops.MOST_KEPT / KB, backdrops.PIXELS_PER_SQUARE],
    }
