import pytest

from rules.errors import Refusal
from rules.hellspace import characters
from rules.hellspace.characters import Line
from rules.hellspace.tables import tables
from tests.support.games import load, table


def test_the_twelve_notables_have_their_scores_and_one_marked_move_each():
    game = table()
    notables = [characters.bring_in(game, each) for each in tables().notables]
    assert [each.tags[0].dice for each in notables] == [2, 1, 2, 2, 2, 2, 3, 2, 3, 2, 2, 3]
    assert {sum(move.dice for move in each.moves) for each in notables} == {1}


def test_there_is_a_different_wild_card_for_each_d66_result():
    moves, gear = zip(*tables().wild_cards, strict=True)
    assert len(moves) == len(set(moves)) == len(set(gear)) == 36


def test_an_arkbound_character_rolls_the_second_part_of_her_tag():
    game = table()
    load(game, 3, 6, 6)
    made = characters.create(game, "Ines", 1, tables().ideologies["arkbound"], option="Life-Scanner")
    assert made.tags == (Line("Arkbound Forge Feeder", 3),)
    assert [each.name for each in made.moves[:2]] == [
        "Enforce a Rigid Structure",
        "Claim a Sacrifice for the Forge",
    ]
    assert made.moves[2].name == tables().wild_cards[-1][0]
    assert {"Coloured Uniform", "Sword", "Life-Scanner"} < {each.name for each in made.gear}


@pytest.mark.parametrize(
    "text", ["Clean Freak (2)", "Clean Freak(2)", "Clean Freak +2", " Clean Freak 2", "Clean Freak (2)."]
)
def test_a_tag_is_read_as_people_write_it(text):
    assert characters.read(text) == Line("Clean Freak", 2)


@pytest.mark.parametrize(
    "tags",
    [
        ["A (3)", "B (3)"],
        ["A (3)", "B (2)", "C (3)"],
        ["A (4)"],
        ["A", "B", "C", "D"],
        ["A (0)"],
        ["A", "a"],
        [],
    ],
)
def test_a_character_starts_with_no_more_than_three_two_and_two(tags):
    with pytest.raises(Refusal):
        characters.create(table(), "Ines", 1, None, tags)


def test_a_tag_with_no_score_leaves_the_three_to_a_later_tag_that_asks_for_it():
    made = characters.create(table(), "Ines", 1, None, ["Clean Freak", "Bodyguard (3)", "Pilot"])
    assert [each.dice for each in made.tags] == [2, 3, 2]


def test_nouveau_is_a_server_who_names_all_three_of_her_tags(game):
    tags = "Tech-Enhanced Bodyguard (3)", "Server of the Unified Godmachines(2)", "Clean Freak (2)"
    load(game, 1, 1, 1)
    made = characters.create(game, "Nouveau", 1, tables().ideologies["server"], tags)
    assert made.tags == (
        Line("Tech-Enhanced Bodyguard", 3),
        Line("Server of the Unified Godmachines", 2),
        Line("Clean Freak", 2),
    )
