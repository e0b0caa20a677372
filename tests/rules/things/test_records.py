from rules.things.records import Handout, ProgressClock


def test_a_thing_is_seen_by_its_author_and_its_readers_or_by_everyone():
    found = [Handout(1, 7, "Map", readers, "").audience for readers in (None, (), (8,))]
    assert found == [None, (7,), (7, 8)]


def test_a_clock_starts_empty():
    assert ProgressClock(1, 7, "Alarm", None, size=4).filled == 0
