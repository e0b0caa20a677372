from bot.features.things import common, handouts, notes, npcs
from rules.things import records, tables
from tests.docs.test_limits import stated


def test_the_limits_of_a_tables_own_things_have_the_codes_figures():
    assert [most for [most] in stated("Your own things").values()] == [
        *(common.MOST, tables.LONGEST, tables.MOST_ROWS, tables.MOST_INLINE),
        *(handouts.LONGEST, notes.LONGEST, records.MOST_SEGMENTS, npcs.MOST_AT_ONCE),
    ]
