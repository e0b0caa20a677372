"""Shooting in a freeform battle. The dice run: hit, pinning, wound, saves, damage, injury, ammo."""

import pytest

from rules.errors import Refusal
from rules.underhive.battle.combat import aiming, firing
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Objective, Stance
from rules.underhive.battle.turn.fighter_actions import Fire, Move, Wait
from rules.underhive.records import Body, Injury
from rules.underhive.wounds import Result
from tests.rules.underhive.battle.actors import in_freeform, marked, on_map, refused
from tests.rules.underhive.battle.maps import do, rolls
from tests.rules.underhive.builders import (
    asked,
    battle,
    body,
    combatant,
    face_off,
    fighter,
    foe,
    lapse,
    play,
    told,
    up,
)

PINNED = Body(marks=("pinned",))
AGILITY = ["dodge", "catfall", "jump_back", "leap", "quick_draw", "sprint"]


def shoot(game, shooter, target, *faces, **said):
    """Play one shot in a new battle, and give how its target ends up."""
    named = {key: said.pop(key, []) for key in ("area", "edge")}
    face_off(game, shooter, target, *named["area"], *named["edge"])
    ids = {key: tuple(each.id for each in fighters) for key, fighters in named.items()}
    play(game, Fire(shooter.id, target.id, **ids, **said), *faces)
    return body(game, target)


def armed(game, weapon="autogun", **facts):
    return fighter(game, kit=[weapon], **facts)


def results(game):
    return [each.result for each in told(game, events.Struck)]


@pytest.mark.parametrize(
    ("face", "after"),
    [(1, Body("up", 1, 1, ("pinned",))), (2, Body("down", 1)), (5, Body("down", 1)), (6, Body("out", 1))],
)
def test_one_deed_runs_from_the_hit_to_the_injury(game, face, after):
    assert shoot(game, armed(game), foe(game), 3, 4, face) == after


@pytest.mark.parametrize(("metres", "needs"), [(None, 2), (8, 2), (9, 5), (16, 5)])
def test_the_range_band_changes_ballistic_skill(game, metres, needs):
    vex, grub = armed(game, "laspistol"), foe(game)
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id, range=metres), needs - 1)
    play(game, Wait(grub.id))
    play(game, Fire(vex.id, grub.id, range=metres), needs, 1)
    assert results(game) == [Result.MISS, Result.NO_WOUND]


def test_out_of_range_is_a_miss_with_no_dice_that_still_ends_her_turn(game):
    assert shoot(game, armed(game), foe(game), range=25) == Body()
    assert up(game) == ["Onlooker"]


def test_a_hit_pins_even_when_it_does_not_wound(game):
    assert shoot(game, armed(game), foe(game), 3, 3) == PINNED


@pytest.mark.parametrize(("face", "after"), [(3, Body()), (4, PINNED)])
def test_with_an_ally_near_a_roll_at_or_under_initiative_avoids_pinning(game, face, after):
    assert shoot(game, armed(game), foe(game), 3, face, 1, ally_near=True) == after


def test_a_leader_always_has_an_ally_near(game):
    assert shoot(game, armed(game), foe(game, role="leader"), 3, 4, 1, ally_near=False) == Body()


def test_brood_telepathy_counts_the_brood_as_near(game):
    vex, mutations = armed(game), game.catalogue.categories["mutation"].skills
    grub = foe(game, role="half_genestealer", skills=mutations)
    face_off(game, vex, grub, foe(game, "Kin", "half_genestealer"))
    play(game, Fire(vex.id, grub.id), 3, 4, 1)
    assert body(game, grub) == Body()


@pytest.mark.parametrize(
    ("cover", "faces", "result"),
    [
        ("partial", [5], Result.SAVED),
        ("partial", [4, 2], Result.DOWN),
        ("heavy", [4], Result.SAVED),
        ("heavy", [3, 2], Result.DOWN),
    ],
)
def test_cover_is_a_save_and_no_penalty_to_hit(game, cover, faces, result):
    shoot(game, armed(game, "boltgun"), foe(game), 3, 3, *faces, cover=cover)
    assert results(game) == [result]


def test_cover_that_the_shooter_leaves_unsaid_is_as_its_owner_last_stated(game):
    vex, grub = armed(game), foe(game)
    battle(game, grub, vex)
    play(game, Move(grub.id, "run", Stance(cover="heavy")))
    play(game, Fire(vex.id, grub.id), 3, 4, 4)
    assert results(game) == [Result.SAVED]


@pytest.mark.parametrize(("faces", "result"), [([5], Result.SAVED), ([4, 2], Result.DOWN)])
def test_a_lasgun_worsens_carapace_to_five_up(game, faces, result):
    shoot(game, armed(game, "lasgun"), foe(game, kit=["carapace"]), 3, 4, *faces)
    assert results(game) == [result]


@pytest.mark.parametrize(("skills", "needs"), [([], 6), (AGILITY[:1], 5), (AGILITY[:5], 5), (AGILITY, 4)])
@pytest.mark.parametrize("passes", [True, False])
def test_a_death_cultists_dodge_improves_with_her_agility(game, skills, needs, passes):
    faces = [needs] if passes else [needs - 1, 2]
    shoot(game, armed(game), foe(game, role="death_cultist", skills=skills), 3, 4, *faces)
    assert results(game) == [Result.SAVED if passes else Result.DOWN]


def test_flesh_wounds_stack_and_never_put_her_out(game):
    after = shoot(game, armed(game), foe(game, body=Body("up", 1, 4)), 3, 4, 1)
    assert (after.health, after.flesh_wounds) == ("up", 5)


@pytest.mark.parametrize(("flesh_wounds", "needs"), [(1, 3), (2, 4), (5, 4)])
def test_flesh_wounds_take_bs_no_lower_than_one_before_the_weapons_bonus(game, flesh_wounds, needs):
    vex, grub = armed(game, "autopistol", body=Body("up", 1, flesh_wounds)), foe(game)
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), needs - 1)
    play(game, Wait(grub.id))
    play(game, Fire(vex.id, grub.id), needs, 1)
    assert results(game) == [Result.MISS, Result.NO_WOUND]


def test_a_flesh_wound_does_not_lift_a_fighter_who_is_down(game):
    assert shoot(game, armed(game), foe(game, body=Body("down", 1)), 3, 4, 1).health == "down"


def test_a_strength_7_weapon_puts_her_out_on_a_five(game):
    assert shoot(game, armed(game, "meltagun", role="heavy"), foe(game), 3, 1, 5).health == "out"


@pytest.mark.parametrize(("face", "jammed"), [(4, ()), (3, ("autogun",))])
def test_a_six_still_hits_and_calls_for_an_ammo_roll(game, face, jammed):
    vex = armed(game)
    assert shoot(game, vex, foe(game), 6, 1, face) == PINNED
    assert combatant(game, vex).jammed == jammed


def test_after_a_failed_ammo_roll_she_falls_back_on_another_gun(game):
    vex, grub = fighter(game, kit=["autogun", "stub_gun"]), foe(game)
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), 6, 1, 1)
    with pytest.raises(Refusal, match="can't be used again"):
        play(game, Fire(vex.id, grub.id, gun="autogun:0"))
    play(game, Fire(vex.id, grub.id), 1)
    assert told(game, events.Struck)[-1].means == "stub_gun"


def test_a_heavys_first_ammo_roll_passes_without_a_die(game):
    vex, grub = armed(game, role="heavy"), foe(game)
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id), 6, 1)
    play(game, Fire(vex.id, grub.id), 6, 1, 1)
    assert [each.how for each in told(game, events.Jammed)] == ["held", "jammed"]


def test_an_enforcer_ignores_her_first_failed_ammo_roll(game):
    vex, grub = armed(game, role="enforcer"), foe(game)
    battle(game, vex, grub)
    for ammo in (4, 1, 1):
        play(game, Fire(vex.id, grub.id), 6, 1, ammo)
    assert [each.how for each in told(game, events.Jammed)] == ["held", "held", "jammed"]


def test_a_weapon_fired_on_maximum_skips_a_turn(game):
    vex, grub = armed(game, "plasma_pistol"), foe(game)
    battle(game, vex, grub)
    play(game, Fire(vex.id, grub.id, gun="plasma_pistol:1"), 1)
    play(game, Wait(grub.id))
    with pytest.raises(Refusal, match="recharging"):
        play(game, Fire(vex.id, grub.id))
    play(game, Wait(vex.id))
    play(game, Wait(grub.id))
    play(game, Fire(vex.id, grub.id), 1)
    assert results(game) == [Result.MISS] * 2


def test_nobody_fires_a_weapon_that_her_class_cannot_use(game):
    with pytest.raises(Refusal, match="nothing to fire"):
        shoot(game, armed(game, "heavy_stubber"), foe(game))


def test_a_burst_fires_d3_shots_a_die_and_every_flesh_wound_counts(game):
    vex = armed(game, "heavy_stubber", role="heavy")
    after = shoot(game, vex, foe(game), *(2, 1), *(4, 3, 5), *(3, 1), *(3, 1))
    assert (after.health, after.flesh_wounds, combatant(game, vex).xp) == ("up", 2, 5)


def test_a_burst_starts_with_its_target_and_spreads_to_those_near(game):
    vex, grub, skiv = armed(game, "heavy_stubber", role="heavy"), foe(game), foe(game, "Skiv")
    shoot(game, vex, grub, *(2, 1), *(1, 1), *(4, 3, 2), area=[skiv])
    assert (body(game, grub), body(game, skiv).health) == (Body(), "down")


def test_any_sixes_in_a_burst_call_for_one_ammo_roll(game):
    shoot(game, armed(game, "heavy_stubber", role="enforcer"), foe(game), *(2, 1), *(1, 6, 6), *(1, 1), 4)
    assert len(told(game, events.Jammed)) == 1


def test_a_single_shot_takes_no_other_names(game):
    with pytest.raises(Refusal, match="only its target"):
        shoot(game, armed(game), foe(game), area=[foe(game, "Skiv")])


@pytest.mark.parametrize(
    ("strength", "metres", "faces"), [(3, 4, [4, 1]), (3, 5, []), (4, 6, [4, 1]), (2, 3, [])]
)
def test_a_grenade_flies_as_far_as_her_strength_allows(game, strength, metres, faces):
    after = shoot(game, armed(game, "frag", strength=strength), foe(game), *faces, range=metres)
    assert after == (PINNED if faces else Body())


def test_a_six_uses_up_her_grenades_with_no_roll(game):
    vex = armed(game, "frag")
    shoot(game, vex, foe(game), 6, 1)
    assert combatant(game, vex).jammed == ("frag",)


def test_a_blast_hits_those_inside_and_those_at_its_edge_on_a_four(game):
    skiv, near, far = (foe(game, name) for name in ("Skiv", "Near", "Far"))
    shoot(game, armed(game, "frag"), foe(game), 4, 1, 1, *(4, 1), 3, area=[skiv], edge=[near, far])
    assert [body(game, each) for each in (skiv, near, far)] == [PINNED, PINNED, Body()]


def test_a_blast_ignores_cover(game):
    assert shoot(game, armed(game, "frag"), foe(game), 4, 4, 2, cover="heavy").health == "down"


def test_a_wound_on_a_friend_earns_nothing(game):
    vex, mara = armed(game, "frag"), fighter(game, "Mara")
    shoot(game, vex, foe(game), 4, *(4, 2), *(4, 2), area=[mara])
    assert (body(game, mara).health, combatant(game, vex).xp) == ("down", 5)


@pytest.mark.parametrize(
    ("metres", "faces", "after"), [(1, [1], PINNED), (2, [4, 1], PINNED), (2, [3], Body()), (3, [], Body())]
)
def test_a_missed_blast_may_still_catch_its_target_inside_or_at_the_edge(game, metres, faces, after):
    vex, grub = fighter(game, role="heavy", kit=["grenade_launcher", "frag"]), foe(game)
    shoot(game, vex, grub, 1, 12, metres, range=20)
    lapse(game, *faces)
    assert body(game, grub) == after


def test_the_battle_waits_to_hear_who_was_under_a_missed_blast(game):
    vex, grub, skiv = armed(game, "frag"), foe(game), foe(game, "Skiv")
    battle(game, vex, grub, skiv)
    play(game, Fire(vex.id, grub.id), 1, 12, 2)
    assert (asked(game)[0].owner, told(game, events.Scattered)[0].metres) == (vex.player, 2)
    with pytest.raises(Refusal, match="who was caught"):
        play(game, Wait(grub.id))
    lapse(game, 1)
    assert up(game) == ["Grub", "Skiv"]


def test_a_template_needs_no_roll_to_hit_ignores_cover_and_always_rolls_for_ammo(game):
    vex, skiv = armed(game, "flamer", role="leader"), foe(game, "Skiv")
    after = shoot(game, vex, foe(game), *(3, 2), 3, 3, cover="heavy", edge=[skiv])
    assert (after.health, body(game, skiv), combatant(game, vex).jammed) == ("down", Body(), ("flamer",))


def test_one_in_a_million_is_for_her_first_gun_though_a_grenade_is_listed_before_it(game):
    vex, grub = fighter(game, kit=["frag", "boltgun", "one_in_a_million"]), foe(game)
    face_off(game, vex, grub)
    do(game, Fire(vex.id, grub.id, gun="boltgun:0"), 1, Hit=6)
    assert combatant(game, vex).jammed == ()


def test_whoever_webs_a_foe_is_her_victor_when_the_web_puts_her_out(game):
    vex, grub = fighter(game, kit=["web_pistol"]), foe(game)
    battle(game, vex, grub, foe(game, "Skiv"))
    do(game, Fire(vex.id, grub.id), Hit=5, Struggle=1, Injury=6)
    assert (body(game, grub).health, combatant(game, grub).victor) == ("out", vex.id)


def test_a_burst_of_one_d3_is_a_burst_and_explains_its_first_die_at_each_target(game):
    vex, grub, skiv = in_freeform(
        game, fighter(game, role="heavy", kit=["autocannon"]), foe(game), foe(game, "Skiv")
    )
    do(game, Fire(vex.id, grub.id, area=(skiv.id,)), Shots=3, Hit=(1, 1, 1))
    assert [each.why for each in rolls(game, "Hit")] == ["4+: BS 3", "4+", "4+: BS 3"]


@pytest.mark.parametrize(
    ("kit", "facts", "second"),
    [
        (["laspistol", "stub_gun"], {}, "stub_gun"),
        (["laspistol", "stub_gun"], {"skills": []}, None),
        (["frag", "stub_gun"], {}, None),
        (["laspistol", "stub_gun", "lasgun"], {}, None),
        (["laspistol", "stub_gun"], {"injuries": (Injury("hand_injury", "left", fingers=4),)}, None),
    ],
)
def test_a_gunfighter_needs_two_pistols_two_hands_and_no_larger_gun(game, kit, facts, second):
    vex, _ = in_freeform(game, fighter(game, kit=kit, **{"skills": ["gunfighter"], **facts}), foe(game))
    found = firing.second_pistol(vex, aiming.choose_gun(vex, None))
    assert (found and found.item.key) == second


@pytest.mark.parametrize(
    ("kit", "fired"),
    [(["hand_flamer", "hand_flamer"], 1), (["hand_flamer", "stub_gun"], 2), (["stub_gun", "hand_flamer"], 2)],
)
def test_a_gunfighter_fires_no_second_flame_into_the_first(game, kit, fired):
    vex, grub = in_freeform(game, fighter(game, kit=kit, skills=["gunfighter"]), foe(game))
    do(game, Fire(vex.id, grub.id), 1)
    assert [each.means for each in told(game, events.Struck)] == kit[:fired]


@pytest.mark.parametrize(("hits", "xp"), [((1, 4), [0, 5]), ((4, 4), [5, 0])])
def test_two_pistols_pay_once_for_a_foe_with_no_wounds_left(game, hits, xp):
    vex = fighter(game, kit=["stub_gun", "stub_gun"], skills=["gunfighter"])
    vex, grub = in_freeform(game, vex, foe(game, body=Body(wounds_lost=1)))
    do(game, Fire(vex.id, grub.id), 1, Hit=hits, Wound=(4, 4))
    assert [each.xp for each in told(game, events.Struck)] == xp


@pytest.mark.parametrize(
    ("kit", "heard"),
    [(["stub_gun"], True), (["stub_gun", "silencer"], False), (["laspistol", "silencer"], True)],
)
def test_sentries_hear_any_shot_but_that_of_a_gun_with_a_silencer(game, kit, heard):
    asleep = foe(game, body=marked("off_guard"))
    vex, grub = in_freeform(
        game, fighter(game, kit=kit), asleep, scenario="raid", objectives=(Objective("gate"),)
    )
    play(game, Fire(vex.id, grub.id), 1)
    assert told(game, events.AlarmRaised) == [events.AlarmRaised("heard")] * heard


@pytest.mark.parametrize(
    ("gun", "refusal"), [("heavy_stubber", "A burst spreads 4 m"), ("lasgun", "The map settles")]
)
def test_on_a_map_only_a_burst_takes_other_names_and_they_must_be_near(game, gun, refusal):
    vex, grub, skiv = on_map(
        game, {fighter(game, role="heavy", kit=[gun]): "A1", foe(game): "A9", foe(game, "Skiv"): "F9"}
    )
    with refused(refusal):
        play(game, Fire(vex.id, grub.id, area=(skiv.id,)))
