import pytest

from rules.dice.notation.substitution import Substitution, may_hold_names
from rules.errors import Refusal

SHEET = {"STR": 3, "STR mod": 1, "DEX": -1, "Ld": 7, "Weapon Skill": 4, "Stealth": 5, "A": 1}
MACROS = {
    "attack": "d20+STR longsword",
    "fire bolt": "2d10",
    "Stealth": "d20+Stealth",
    "both": "d6; d8",
    "loop": "loop",
    "stats": "2x d6",
}


def substituted(typed):
    return Substitution(lambda: SHEET, MACROS).apply(typed)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("d20+str", "d20+3"),
        ("d20 + STR mod to climb", "d20 + 1 to climb"),
        ("d20-DEX", "d20--1"),
        ("STR+d6", "3+d6"),
        ("2d6 <= Ld to rally", "2d6 <= 7 to rally"),
        ("8d6cs>=weapon skill", "8d6cs>=4"),
        ("(STR+Stealth+DEX)d6", "7d6"),
        ("d@Ld+@{STR}", "d7+3"),
        ("Climb: d20+STR; d6+DEX", "Climb: d20+3; d6+-1"),
        ("Attack adv", "d20+3 longsword adv"),
        ("fire bolt*2", "(2d10)*2"),
        ("attack; fire bolt", "d20+3 longsword; 2d10"),
        ("3x attack", "3x d20+3 longsword"),
        ("stealth", "d20+5"),
        ("d20+Ld - STR", "d20+7 - 3"),
        ("d20 * STR", "d20 * 3"),
        ("(d20 - STR)", "(d20 - 3)"),
        ("(Ld-STR)d6", "4d6"),
        ("(STR-DEX)d6", "4d6"),
        ("(A)d6", "1d6"),
        ("((STR+1)*2)+d6", "((3+1)*2)+d6"),
        ("d6 hit; attack now", "d6 hit; d20+3 longsword now"),
        ("d6 hit, fire bolt", "d6 hit, 2d10"),
        ("d6+fire bolt", "d6+(2d10)"),
        ("fire bolt; fire bolt", "2d10; 2d10"),
        ("d6[STR]+Ld", "d6[STR]+7"),
        ("4d6kh@STR", "4d6kh3"),
    ],
)
def test_a_name_becomes_its_number_or_its_roll(typed, plain):
    assert substituted(typed) == plain


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2d6 Stealth",
            "1d6 - dodge",
            "1d6 *ducks*",
            "2d6 - a leap",
            "d20 # with +STR",
            "d6[STR]",
            "d20 ask @Ld",
        ),
        *(
            "(Attack) 1d20",
            "Stealth: d20",
            "2d6, attack next",
            "floor(d6/2)",
            "4dF",
            "2d6 hit-and-run",
            "/r d6",
        ),
        *("[[1d20]]", "4d6kh3", "roll 2d6", "(Attack)1d20", "3d6x6", "d6 (Stealth)", "r (d6+1)*2"),
    ],
)
def test_words_stay_words(typed):
    assert substituted(typed) == typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("d20+WIS", "The sheet has: STR, STR mod, DEX"),
        ("2d6 <= Lx", '"Lx" is not'),
        ("d20 attack +STR", "STR is in the reason"),
        ("d20 - STR", "leave out the spaces"),
        ("STR d6", "A sign is missing"),
        ("2@STR", "A sign is missing"),
        ("(DEX)d6", "-1 dice"),
        ("(STR*2)d6", "only be a sum"),
        ("both+1", "part of a sum"),
        ("loop", '"loop" is not'),
        ("stats+1", "part of a sum"),
        ("d20+2@STR", "A sign is missing"),
        ("(STR-STR)d6", "0 dice"),
        ("d20+WIS+1", '^"WIS" is not'),
    ],
)
def test_a_roll_in_doubt_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        substituted(typed)


def test_what_was_put_in_is_listed():
    substitution = Substitution(lambda: SHEET, MACROS)
    substitution.apply("attack; 2d6<=ld")
    assert (substitution.used, substitution.macros_used) == ({"STR": 3, "Ld": 7}, ["attack"])


@pytest.mark.parametrize(
    ("typed", "noted"), [("2d6 - Ld fails", ["Ld"]), ("2d6 - a leap", []), ("2d6 - dodge", [])]
)
def test_a_name_that_starts_a_reason_is_pointed_out_unless_it_is_one_letter(typed, noted):
    substitution = Substitution(lambda: SHEET, MACROS)
    assert substitution.apply(typed) == typed
    assert [note.split('"')[1] for note in substitution.notes] == noted


def test_a_roll_can_use_twenty_saved_rolls():
    assert substituted("+".join(["fire bolt"] * 20)) == "+".join(["(2d10)"] * 20)
    with pytest.raises(Refusal, match="20 saved rolls"):
        substituted("+".join(["fire bolt"] * 21))


def test_a_name_of_sixty_characters_is_found_in_a_roll_of_five_hundred():
    name = "y" * 60
    typed = f"d6+{name} ".ljust(500, "z")
    assert Substitution(lambda: {name: 2}, {}).apply(typed).startswith("d6+2 z")


def test_plain_notation_needs_no_sheet():
    assert [may_hold_names(each) for each in ("2d6+1 dodge", "d20+STR", "attack")] == [False, True, True]
