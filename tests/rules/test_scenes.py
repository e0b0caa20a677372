from rules import scenes
from rules.scenes import Exchange, LastPost, StoryScene


def begin(game, lane, **facts):
    return game.put(StoryScene(game.new_id(), "The Pit", (), 48, lane, **facts))


def test_the_scene_in_a_thread_is_the_open_one_there(game):
    _, dome, pit = begin(game, "pit", closed=True), begin(game, "dome"), begin(game, "pit")
    assert scenes.open_scenes(game) == [dome, pit]
    assert [scenes.scene_in(game, lane) for lane in ("pit", "sump")] == [pit, None]


def test_only_posts_in_the_current_exchange_count(game):
    pit = begin(game, "pit")
    game.put(LastPost(game.new_id(), pit.id, member=101, exchange=0, at=50))
    assert scenes.posted(game, pit) == {101: 50}
    game.put(Exchange(game.new_id(), pit.id, number=1))
    game.put(LastPost(game.new_id(), pit.id, member=102, exchange=1, at=70))
    assert scenes.posted(game, pit) == {102: 70}


def test_who_has_posted_is_never_undone():
    assert (StoryScene.undoable, Exchange.undoable, LastPost.undoable) == (True, False, False)


def test_the_limits_of_the_manual():
    assert (scenes.MOST_OPEN, scenes.LARGEST_CAST, scenes.LONGEST_INTERVAL) == (25, 25, 720)
