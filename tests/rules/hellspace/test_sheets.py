"""Tags, Moves, hurt and Challenges, as docs/hellspace.md has them."""

import pytest

from rules import choices
from rules.errors import Refusal
from rules.hellspace import challenges, characters
from rules.hellspace.characters import Line
from rules.hellspace.tables import tables
from rules.party import sheets
from rules.play import DAY
from tests.support.games import fresh, load, told


@pytest.fixture
def ines(game):
    return characters.create(game, "Ines", 1, None, ["Pilot", "Cook", "Spy"])


def test_only_the_gm_gives_a_fourth_tag_or_a_move_with_a_bonus(game, ines):
    for part, text in (("tags", "Monk (1)"), ("moves", "Spot a Lie (+9)")):
        with pytest.raises(Refusal, match="Only the GM"):
            characters.add(game, fresh(game, ines), part, text, by_gm=False)
        characters.add(game, fresh(game, ines), part, text, by_gm=True)
        assert game.events[-1].words == text
    characters.add(game, fresh(game, ines), "gear", "Mark 2", by_gm=False)
    characters.add(game, fresh(game, ines), "moves", "Hide", by_gm=False)
    for line in (Line("Cook", 2), Line("Hide")):
        characters.drop(game, fresh(game, ines), line)
    found = [(each.name, each.dice) for each in fresh(game, ines).lines]
    assert found == [("Pilot", 3), ("Spy", 2), ("Monk", 1), ("Spot a Lie", 9), ("Mark 2", 0)]
    with pytest.raises(Refusal, match="at most 9"):
        characters.read("Pilot (10)")


@pytest.mark.parametrize(
    ("tags", "scores"), [(["A (3)"], [2, 3]), (["A (2)", "B"], [3, 2, 2]), (["A", "B", "C"], [3, 2, 2])]
)
def test_the_role_is_a_tag_unless_she_names_all_three(game, tags, scores):
    load(game, 1, 1, 1)
    made = characters.create(game, "Ines", 1, tables().ideologies["server"], tags)
    assert [each.dice for each in made.tags] == scores
    assert made.tags[0].name == ("A" if len(tags) == 3 else "Server Monk")
    choices.answer(game, choices.pending(game, made)[0], "1")
    assert fresh(game, made).gear[-1].name == "Neon Blood"


def test_a_notable_is_rolled_among_all_twelve_or_on_one_ideology(game):
    load(game, 1, 2, 2, 6, 5)
    found = [characters.roll_notable(game, each).name for each in (None, None, tables().ideologies["server"])]
    assert found == ["Null-A-11-B", "Belus Balix", "29-Vine"]


@pytest.mark.parametrize(("answer", "retired"), [("on", False), ("out", True)])
def test_the_gm_is_asked_about_a_hurt_on_top_of_another(game, ines, answer, retired):
    for hurt, asked in (("Cut", 0), ("Burn", 1), ("Break", 1)):
        characters.hurt(game, fresh(game, ines), hurt)
        assert len(choices.pending(game, ines)) == asked
    characters.fix(game, fresh(game, ines))
    choices.answer(game, choices.pending(game, ines)[0], answer)
    assert (fresh(game, ines).retired, fresh(game, ines).hurts) == (retired, ("Cut", "Burn"))


def test_fixing_one_of_two_hurts_withdraws_the_question(game, ines):
    for hurt in ("Cut", "Burn"):
        characters.hurt(game, fresh(game, ines), hurt)
    characters.fix(game, fresh(game, ines), "Cut")
    assert (fresh(game, ines).hurts, list(choices.pending(game, ines))) == (("Burn",), [])


@pytest.mark.parametrize(
    ("tag", "move", "faces", "result"),
    [
        (challenges.UNTAGGED, None, (3,), "CRISIS"),
        (Line("Spy", 2), None, (1, 4), "MESS"),
        (Line("Spy", 2), Line("Lie", 1), (1, 1, 6), "SUCCESS"),
    ],
)
def test_a_challenge_rolls_the_tag_and_the_move(game, ines, tag, move, faces, result):
    load(game, *faces)
    challenges.face(game, ines, tag, move)
    assert (told(game, challenges.Challenged)[0].result.name, list(game.dice.left)) == (result, [])


def test_an_npcs_role_is_a_tag_beside_any_number_of_others_and_its_dice_are_secret(game):
    load(game, 6, 1, 1)
    made = characters.create(
        game, "Warden", None, tables().ideologies["server"], ["A (9)", "B", "C (+4)"], "Neon Blood"
    )
    assert made.tags == (Line("Server Troubleshooter", 2), Line("A", 9), Line("B", 2), Line("C", 4))
    assert [each.audience for each in game.events if each.rolls] == [()]
    assert not choices.pending(game, made)


def test_a_second_hurt_says_so_and_the_gm_has_a_week_to_answer(game, ines):
    for hurt in ("Cut", "Cut"):
        characters.hurt(game, fresh(game, ines), hurt)
    [asked] = told(game, choices.Asked)
    assert [each.again for each in told(game, characters.Hurt)] == [False, True]
    assert (asked.choice.owner, asked.choice.default, asked.by) == (None, "on", 7 * DAY)


def test_a_sheet_holds_sixty_hurts(game, ines):
    characters.hurt(game, sheets.change(game, ines, hurts=("Cut",) * 59), "Burn")
    with pytest.raises(Refusal, match="no room"):
        characters.hurt(game, fresh(game, ines), "Break")


def test_someone_unhurt_has_nothing_to_fix(game, ines):
    with pytest.raises(Refusal, match="not hurt"):
        characters.fix(game, ines)
