from bot.features.things import handouts, notes, npcs, shelf
from rules.things import records, tables
from tests.docs.test_limits import stated


def test_the_page_has_the_codes_figures():
    assert [most for [most] in stated("own-things.md", "## Limits").values()] == [
        *(shelf.MOST, tables.LONGEST, tables.MOST_ROWS, tables.MOST_INLINE),
        *(handouts.LONGEST, notes.LONGEST, records.MOST_SEGMENTS, npcs.MOST_AT_ONCE),
    ]
