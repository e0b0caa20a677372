from rules import former_names
from rules.audience import Member
from rules.former_names import FormerName, name_after
from rules.freeform.characters import Character
from rules.play import Play
from rules.scenes import StoryScene


def entry(game, seq, put=(), drop=()):
    play = Play(game, None, 0, game.dice)
    for each in put:
        play.put(each)
    for each in drop:
        play.drop(each)
    former_names.keep(play, seq)
    return play


def test_each_entry_has_the_name_that_a_character_had_just_after_it(game):
    for seq, name in ((1, "Kira"), (3, "Vex"), (5, "Ash")):
        game = entry(game, seq, put=[Character(1, name, 101)])
    assert [name_after(game, 1, seq) for seq in (2, 3, 4, 5, None)] == ["Kira", "Vex", "Vex", "Ash", "Ash"]
    assert {(each.player_then, each.undoable) for each in game.all(FormerName)} == {(101, False)}


def test_a_character_who_was_undone_is_known_by_her_last_name(game):
    for seq, name in enumerate(("Kira", "Vex", "Ash"), 1):
        game = entry(game, seq, put=[Character(1, name, 101)])
    game = entry(game, 4, drop=[Character(1, "Ash", 101)])
    assert (name_after(game, 1, None), name_after(game, 2, None)) == ("Ash", None)


def test_no_name_is_kept_for_other_changes_or_for_a_lesser_thing_that_is_removed(game):
    scene = StoryScene(2, "The Pit", (), 48, "lane")
    game = entry(game, 1, put=[Character(1, "Kira", 101), scene, Member(3, 10)])
    game = entry(game, 2, put=[Character(1, "Kira", 101, down=True), Member(3, 11)], drop=[scene])
    assert not game.all(FormerName)


def test_a_lesser_thing_that_is_renamed_keeps_its_old_name(game):
    for seq, name in enumerate(("The Pit", "The Dome"), 1):
        game = entry(game, seq, put=[StoryScene(2, name, (), 48, "lane")])
    assert name_after(game, 2, 1) == "The Pit"
