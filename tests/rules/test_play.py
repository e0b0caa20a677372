from dataclasses import replace

from rules.dice import Roll, ScriptedDice
from rules.party.sheets import SheetMade, SheetRevealed
from rules.play import DAY, HOUR, Play, RecordedEvent, drawn_rolls
from rules.state import FIRST_SECRET_ID, SecretIds, State
from tests.support.games import load


def posted(game):
    return [each.event for each in game.events if not each.aside]


def test_time_is_in_seconds():
    assert (HOUR, DAY) == (60 * 60, 24 * 60 * 60)


def test_an_event_carries_the_dice_since_the_last_one_and_only_fresh_dice_count_as_drawn(game):
    quoted = Roll("Hit", 6, (2,), kept=True)
    load(game, 5)
    game.dice.die("Wound")
    game.emit(SheetMade(1), rolls=(quoted,))
    game.emit(SheetMade(2))
    assert [each.rolls for each in game.events] == [(quoted, Roll("Wound", 6, (5,))), ()]
    assert drawn_rolls(game.events) == (Roll("Wound", 6, (5,)),)


def test_a_private_block_rolls_the_hidden_dice():
    play = Play(State(), None, 0, ScriptedDice(1, 2), ScriptedDice(6))
    for audience in (None, (7,), None):
        with play.among(audience):
            play.emit(SheetMade(play.dice.die("Roll")))
    assert [(each.event.sheet, each.audience) for each in play.events] == [(1, None), (6, (7,)), (2, None)]


def test_a_scene_is_new_or_changed_but_never_both(game):
    for scene, new in (("hall", True), ("hall", False), ("cellar", False), (None, True)):
        with game.within(scene, new=new):
            game.emit(SheetMade(1))
    assert (game.new_scenes, game.changed_scenes, game.scene) == (["hall"], {"cellar"}, None)


def test_a_block_in_a_scene_changes_it_and_does_not_open_it(game):
    with game.within("hall"):
        assert (game.new_scenes, game.changed_scenes) == ([], {"hall"})


def test_events_that_a_later_one_sums_up_stay_in_the_log_unposted(game):
    for number in (1, 2, 3):
        game.emit(SheetMade(number))
    game.post_only(lambda each: each.event.sheet == 3, since=1)
    assert (posted(game), len(game.events)) == ([SheetMade(1), SheetMade(3)], 3)


def test_a_scene_that_is_left_unposted_gets_no_thread_and_no_posts(game):
    for number, scene in enumerate(("hall", "cellar")):
        game.open_scenes(scene)
        with game.within(scene):
            game.emit(SheetMade(number))
    game.leave_unposted("hall")
    assert (posted(game), game.new_scenes, game.changed_scenes) == ([SheetMade(1)], ["cellar"], set())


def test_events_can_be_inserted_replaced_and_retracted(game):
    game.emit(SheetMade(1))
    game.emit(SheetRevealed(1))
    game.insert_event(0, RecordedEvent(SheetMade(2)))
    game.replace_event(1, replace(game.events[1], event=SheetMade(3)))
    game.retract(SheetRevealed)
    assert posted(game) == [SheetMade(2), SheetMade(3)]


def test_a_request_can_be_undone_past_unless_it_bars_that(game):
    assert not game.undo_barrier
    game.bar_undo()
    assert game.undo_barrier


def test_an_event_opens_no_chapter_unless_it_says_so():
    assert not SheetMade.opens_chapter


def test_a_fork_goes_on_after_answers_as_its_origin_does(game):
    game.after_answer = print
    assert Play(game, None, 0, game.dice).after_answer is print


def test_secret_ids_rise_by_one_and_with_the_time_and_are_never_given_back(game):
    early = [game.new_secret_id(), game.new_secret_id()]
    game.now = 400
    assert [id - 2**30 for id in (*early, game.new_secret_id())] == [1, 2, 100]
    assert (game.next_id, game.get(SecretIds, FIRST_SECRET_ID).undoable) == (1, False)
