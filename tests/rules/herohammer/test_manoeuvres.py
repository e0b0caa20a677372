"""A sword fight, as in Hero System 6th edition."""

import pytest

from rules.errors import Refusal
from rules.herohammer import manoeuvres, phases, wounds
from rules.herohammer.action_points import PointSpending
from rules.herohammer.attacks import Attack, Attacked
from rules.herohammer.heroes import Awe
from rules.party import sheets, turns
from rules.party.encounters import TurnCame
from tests.rules.herohammer.fights import HIT, MISS, armed, attack, facts, fight, make, up, wait
from tests.support.games import fresh, load, told


@pytest.mark.parametrize(
    ("strength", "effect", "damage", "end"),
    [
        (4, "1d6 killing", "1d6 killing", 1),
        (5, "1d6 killing", "1d6+1 killing", 1),
        (10, "1d6 killing", "1½d6 killing", 1),
        (15, "1d6+1 killing", "2d6+1 killing", 1),
        (20, "1d6-1 killing", "2d6 killing", 2),
        (16, "1d6+1 killing, STR Min 12", "1d6+1 killing", 2),
        (17, "1d6+1 killing, STR Min 12", "1½d6 killing", 2),
        (11, "1d6+1 killing, STR Min 12", "1d6 killing", 1),
        (12, "1d6 killing AP", "1d6+1 killing AP", 1),
        (13, "1d6 killing AP", "1½d6 killing AP", 1),
        (15, "3d6", "6d6", 1),
        (13, "3d6", "5½d6", 1),
        (20, "4d6 Strike", "4d6", 2),
        (20, "2d6 killing ranged", "2d6 killing", 0),
        (20, "2d6 NND", "2d6 NND", 0),
    ],
)
def test_every_five_strength_adds_a_damage_class_hand_to_hand(game, strength, effect, damage, end):
    sword = armed(game, "Ulla", f"STR {strength}", effect).weapons[0]
    assert (str(sword.damage), sword.end) == (damage, end)


def test_strength_adds_nothing_to_a_spell(game):
    assert str(armed(game, "Ulla", "STR 20", "3d6 energy", "spell").weapons[0].damage) == "3d6 energy"


@pytest.fixture
def duel(game):
    """Ulla goes first. Each has OCV 5, DCV 3, SPD 2 and a sword that does 2d6."""
    pair = armed(game, "Ulla", "DEX 14, OCV 5, CON 30"), armed(game, "Kurt", "OCV 5, CON 30, STUN 99")
    fight(game, *([each] for each in pair))
    return pair


def last(game):
    return told(game, Attacked)[-1]


def test_a_dodge_adds_three_dcv_until_her_next_phase(game, duel):
    ulla, kurt = duel
    manoeuvres.defend(game, fresh(game, ulla), "dodge")
    assert fresh(game, ulla).end == 19
    attack(game, kurt, ulla, 4, 4, 3)
    assert (last(game).dcv, last(game).result) == (6, "miss")
    assert (up(game), fresh(game, ulla).dcv) == ((6, "Ulla"), 3)


def test_aborting_gives_up_the_next_phase_and_the_defence_lasts_through_it(game, duel):
    _, kurt = duel
    manoeuvres.defend(game, fresh(game, kurt), "dodge")
    wait(game)
    assert (up(game), fresh(game, kurt).dcv) == ((6, "Ulla"), 6)
    wait(game)
    assert (up(game), fresh(game, kurt).dcv) == ((6, "Kurt"), 3)


def test_nobody_aborts_in_a_segment_in_which_she_has_acted(game, duel):
    ulla, kurt = duel
    attack(game, ulla, kurt, *MISS)
    with pytest.raises(Refusal, match="have acted"):
        manoeuvres.defend(game, fresh(game, ulla), "block")


def test_a_block_is_ocv_against_ocv_and_goes_first_in_the_next_segment_that_they_share(game):
    slow, quick = make(game, "Slow", "DEX 8"), make(game, "Quick", "DEX 18, SPD 4")
    fight(game, [slow], [quick])
    wait(game)
    manoeuvres.defend(game, fresh(game, slow), "block")
    assert up(game) == (3, "Quick")
    attack(game, quick, slow, 4, 4, 3)
    assert (last(game).result, up(game)) == ("blocked", (6, "Slow"))


def test_each_further_block_is_at_minus_two_and_one_that_fails_is_the_last(game):
    guard = make(game, "Guard", "DEX 20")
    mob = [make(game, name, f"DEX {dex}") for name, dex in (("A", 13), ("B", 12), ("C", 11))]
    fight(game, [guard], mob)
    manoeuvres.defend(game, fresh(game, guard), "block")
    attack(game, mob[0], guard, 4, 4, 3)
    attack(game, mob[1], guard, 4, 4, 2, *MISS)
    attack(game, mob[2], guard, *MISS)
    assert [each.result for each in told(game, Attacked)] == ["blocked", "miss", "miss"]


def test_a_shot_cannot_be_blocked(game):
    guard, archer = make(game, "Guard", "DEX 20"), make(game, "Archer", "STR 12", "Light Crossbow")
    fight(game, [guard], [archer])
    manoeuvres.defend(game, fresh(game, guard), "block")
    attack(game, archer, guard, *MISS)
    assert last(game).result == "miss"


def test_a_standing_order_aborts_when_she_is_attacked(game, duel):
    ulla, kurt = duel
    manoeuvres.order_aborts(game, fresh(game, kurt), "block")
    attack(game, ulla, kurt, *HIT)
    assert (last(game).result, up(game)) == ("blocked", (6, "Ulla"))


def test_a_haymaker_costs_five_dcv_and_lands_a_segment_later_with_four_more_classes(game, duel):
    ulla, kurt = duel
    attack(game, ulla, kurt, manoeuvre="Haymaker")
    assert (fresh(game, ulla).dcv, fresh(game, kurt).body, up(game)) == (-2, 10, (12, "Kurt"))
    attack(game, kurt, ulla, 6, 6, 6, *HIT, 1, 2, 3, 1)
    assert (fresh(game, kurt).body, fresh(game, ulla).dcv, up(game)) == (3, 3, (6, "Ulla"))


def test_being_stunned_spoils_a_haymaker_and_costs_the_next_phase(game):
    ulla, kurt = armed(game, "Ulla", "DEX 14, STUN 50"), armed(game, "Kurt", "")
    fight(game, [ulla], [kurt])
    attack(game, ulla, kurt, manoeuvre="Haymaker")
    attack(game, kurt, ulla, *HIT, 3, 3, 3)
    assert (fresh(game, kurt).body, up(game)) == (10, (6, "Kurt"))


def test_set_adds_one_and_brace_offsets_two_of_range(game):
    archer, foe = make(game, "Archer", "STR 12, DEX 14, DCV 6, SPD 3", "Light Crossbow"), make(game, "Foe")
    fight(game, [archer], [foe])
    manoeuvres.take_aim(game, fresh(game, archer), foe)
    wait(game)
    attack(game, archer, foe, *MISS, metres=30, manoeuvre="Brace")
    assert last(game).modifiers == (("range", -3), ("Brace", 2), ("Set", 1))


def test_a_shield_adds_to_dcv(game):
    assert armed(game, "Ulla", "", "+2 DCV").dcv == 5


def test_a_defence_in_her_own_phase_uses_that_phase_and_not_the_next(game, duel):
    ulla, _ = duel
    manoeuvres.defend(game, fresh(game, ulla), "block", step=told(game, TurnCame)[-1].step)
    assert (facts(game)[-1], fresh(game, ulla).aborted, up(game)) == (
        "is ready to Block",
        False,
        (12, "Kurt"),
    )


def test_a_held_action_pays_for_a_defence_out_of_turn(game, duel):
    ulla, _ = duel
    phases.hold(game, fresh(game, ulla))
    manoeuvres.defend(game, fresh(game, ulla), "dodge")
    assert (facts(game)[-1], fresh(game, ulla).holding) == ("uses a held action to Dodge", False)
    wait(game)
    assert up(game) == (6, "Ulla")


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ({"stunned": True}, "Stunned or awed"),
        ({"awe": Awe.AWED}, "Stunned or awed"),
        ({"aborted": True}, "given up"),
    ],
)
def test_who_cannot_abort(game, duel, state, reason):
    with pytest.raises(Refusal, match=reason):
        manoeuvres.defend(game, sheets.change(game, duel[1], **state), "dodge")


@pytest.mark.parametrize(
    ("order", "effect", "state", "taken"),
    [
        ("block", "1d6", {}, "block"),
        ("block", "1d6 ranged", {}, None),
        ("dodge", "1d6 ranged", {}, "dodge"),
        ("dodge", "1d6 mental", {}, None),
        ("dodge", "1d6", {"out": True}, None),
        ("dodge", "1d6", {"stunned": True}, None),
        ("dodge", "1d6", {"defending": "block"}, None),
    ],
)
def test_a_standing_order_aborts_only_where_it_can_help(game, duel, order, effect, state, taken):
    kurt = sheets.change(game, duel[1], aborts_to=order, **state)
    assert manoeuvres.standing_abort(game, kurt, armed(game, "Foe", "", effect).weapons[0]) == taken


def test_a_standing_order_never_gives_up_a_phase_that_she_is_in(game, duel):
    ulla, kurt = duel
    manoeuvres.order_aborts(game, fresh(game, ulla), "dodge")
    assert facts(game)[-1] == "will abort to Dodge when attacked"
    assert manoeuvres.standing_abort(game, fresh(game, ulla), kurt.weapons[0]) is None


@pytest.mark.parametrize(("made", "needs"), [(0, 11), (1, 9), (2, 7)])
def test_what_a_block_needs_against_an_equal_ocv(game, duel, made, needs):
    ulla = sheets.change(game, duel[0], defending="block", blocks=made)
    assert manoeuvres.block_target(ulla, duel[1].weapons[0], 5) == needs


@pytest.mark.parametrize(("speed", "aborted", "dex"), [(2, False, 15), (3, False, 0), (2, True, 0)])
def test_a_block_lets_her_go_first_only_in_a_phase_that_she_keeps_and_they_share(game, speed, aborted, dex):
    guard, foe = make(game, "Guard", "DEX 20"), make(game, "Foe", f"DEX 14, SPD {speed}")
    fight(game, [guard], [foe])
    manoeuvres.defend(game, fresh(game, guard), "block")
    sheets.change(game, guard, aborted=aborted)
    load(game, *HIT)
    assert manoeuvres.blocks(game, fresh(game, guard), fresh(game, foe), 11, PointSpending(game))
    assert (fresh(game, guard).blocks, fresh(game, guard).riposte_dex) == (1, dex)


@pytest.mark.parametrize(
    ("effect", "lands_as"), [("1d6 killing Strike", "2d6+1"), ("1d6 killing AP Strike", "2d6")]
)
def test_a_haymaker_adds_four_classes_or_three_of_armour_piercing(game, effect, lands_as):
    ulla, foe = armed(game, "Ulla", "DEX 14", effect), make(game, "Foe")
    fight(game, [ulla], [foe])
    attack(game, ulla, foe, manoeuvre="Haymaker")
    swing = fresh(game, ulla).haymaker
    assert (str(swing.weapon.damage).split()[0], swing.round, swing.segment) == (lands_as, 2, 1)


def test_outside_a_fight_a_haymaker_lands_at_once_and_costs_end_once(game):
    ulla = make(game, "Ulla")
    assert attack(game, ulla, make(game, "Foe"), *HIT, *[1] * 6, manoeuvre="Haymaker").stun == 20 - (6 - 2)
    assert fresh(game, ulla).end == 19


def test_a_haymaker_lands_after_everyone_in_the_next_segment_has_acted(game):
    ulla, foe = make(game, "Ulla", "DEX 20"), make(game, "Foe", "DEX 1, SPD 1")
    fight(game, [ulla], [foe])
    wait(game)
    wait(game)
    attack(game, ulla, foe, manoeuvre="Haymaker")
    assert (up(game), told(game, Attacked)) == ((7, "Foe"), [])
    load(game, *MISS)
    wait(game)
    assert (last(game).result, up(game)) == ("miss", (12, "Ulla"))


@pytest.mark.parametrize("go", [turns.leave, lambda game, kurt: wounds.overrule(game, kurt, {"BODY": -10})])
def test_a_haymaker_has_nobody_to_land_on_once_its_target_has_fled_or_died(game, go):
    ulla, kurt = make(game, "Ulla", "DEX 14"), make(game, "Kurt")
    fight(game, [ulla], [kurt, make(game, "Other", "DEX 8")])
    attack(game, ulla, kurt, manoeuvre="Haymaker")
    go(game, fresh(game, kurt))
    wait(game)
    assert (facts(game)[-1], fresh(game, ulla).haymaker) == ("has nobody to land the Haymaker on", None)


def test_set_takes_a_ranged_weapon_and_lasts_while_she_keeps_to_one_target(game):
    archer = armed(game, "Archer", "DEX 14, SPD 12", "1d6 ranged")
    foe, other = make(game, "Foe", "SPD 1"), make(game, "Other", "SPD 1")
    fight(game, [archer], [foe, other])
    manoeuvres.take_aim(game, fresh(game, archer), foe)
    with pytest.raises(Refusal, match="Foe has none"):
        manoeuvres.take_aim(game, fresh(game, foe), archer)
    wait(game)
    wait(game)
    aiming = fresh(game, archer)
    assert Attack(archer.id, foe.id, aiming.weapons[-1]).modifiers(aiming) == ()
    for target in (foe, foe, other, foe):
        attack(game, archer, target, *MISS)
    assert [each.ocv for each in told(game, Attacked)] == [4, 4, 3, 3]


@pytest.mark.parametrize(("manoeuvre", "dcv"), [("Brace", 3), ("Strike", 6)])
def test_bracing_halves_dcv(game, manoeuvre, dcv):
    archer, foe = armed(game, "Archer", "DEX 14, DCV 6", "1d6 ranged"), make(game, "Foe")
    fight(game, [archer], [foe])
    attack(game, archer, foe, *MISS, manoeuvre=manoeuvre)
    assert fresh(game, archer).dcv == dcv


@pytest.mark.parametrize(("own", "dcv"), [(5, 0), (4, -1), (3, -3), (1, -6)])
def test_half_of_a_dcv_below_zero_is_half_as_bad_again(game, own, dcv):
    ulla = armed(game, "Ulla", f"DCV {own}", "-5 DCV")
    assert sheets.change(game, ulla, stunned=True).dcv == dcv


def test_a_haymaker_remembers_that_its_target_is_immune(game):
    witch, foe = armed(game, "Witch", "DEX 14", "1d6 NND"), make(game, "Foe")
    fight(game, [witch], [foe])
    attack(game, witch, foe, manoeuvre="Haymaker", immune=True)
    attack(game, foe, witch, 6, 6, 6, *HIT)
    assert (last(game).result, fresh(game, foe).stun) == ("immune", 20)


def test_awe_that_comes_while_she_winds_up_costs_her_next_phase(game, duel):
    ulla, kurt = duel
    attack(game, ulla, kurt, manoeuvre="Haymaker")
    sheets.change(game, ulla, awe=Awe.AWED)
    attack(game, kurt, ulla, 6, 6, 6, *MISS)
    assert "is awed, and loses a Phase" in facts(game)
    assert (fresh(game, ulla).awe, up(game)) == (Awe.UNMOVED, (6, "Kurt"))
