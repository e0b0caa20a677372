import pytest

from rules.underhive.battle.consequences import harm
from rules.underhive.battle.field import squares
from rules.underhive.battle.placement import entering
from rules.underhive.battle.state import events
from rules.underhive.battle.state.actors import everyone
from rules.underhive.battle.state.records import Battle
from rules.underhive.records import Injury
from tests.rules.underhive.battle.actors import happened, on_map
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.battle.scenarios.staged import begin
from tests.rules.underhive.builders import body, fighter, foe, member, now, rolling, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def test_old_injuries_are_rolled_as_a_mapped_battle_starts(game, grub):
    vex = fighter(game, injuries=(Injury("head_wound"), Injury("old_wound")))
    begin(game, [grub, vex], "gang_fight", Head_Wound=4, Old_Battle_Wound=1)
    assert (body(game, vex).marks, body(game, vex).health) == (("frenzied",), "down")


@pytest.mark.parametrize(
    ("kinds", "faces", "comes", "left"),
    [
        (["spore_sickness"], (3,), False, 1),
        (["spore_sickness"], (4,), True, 0),
        (["classic_old_wound"], (2,), True, 1),
        (["spore_sickness", "classic_old_wound"], (4, 1), False, 1),
    ],
)
def test_spore_sickness_ends_on_a_four_and_until_then_keeps_her_away(game, kinds, faces, comes, left):
    vex = fighter(game, injuries=tuple(map(Injury, kinds)))
    with rolling(game, *faces):
        assert entering.turns_up(game, vex) == comes
    assert (len(now(game, vex).injuries), happened(game)) == (
        left,
        [events.OldInjuryTested(vex.id, "fine" if comes else "stays away")],
    )


def test_a_fighter_in_the_cells_misses_one_battle(game, vex):
    nix = fighter(game, "Nix", bail=30)
    entering.miss_battle(game, vex.gang, [vex])
    assert (now(game, nix).bail, happened(game)) == (0, [])


@pytest.mark.parametrize(
    ("who", "mapped", "piloted"),
    [("person", True, False), ("bot", False, True), ("gm", True, True), ("gm", False, False)],
)
def test_autopilot_plays_bots_and_on_a_map_the_gms_fighters(game, who, mapped, piloted):
    player = None if who == "gm" else member(game, bot=who == "bot").id
    fight = game.put(Battle(game.new_id(), "Skirmish", (), battlefield=1 if mapped else None))
    assert entering.enter(game, fight, fighter(game, player=player), 1).state.autopilot == piloted


@pytest.mark.parametrize("lone_attack", [True, False])
def test_a_real_battle_closes_her_starting_options(game, lone_attack):
    fight = game.put(Battle(game.new_id(), "Skirmish", (), lone_attack=lone_attack))
    assert entering.enter(game, fight, fighter(game, unfinished=True), 1).fighter.unfinished == lone_attack


@pytest.mark.parametrize(
    ("scenario", "facts", "score"),
    [
        ("shoot_out", {"skills": ["quick_draw"]}, 1 + 6),
        ("gang_fight", {"skills": ["quick_draw"]}, 1 + 3),
        ("shoot_out", {}, 1 + 3),
        ("gang_fight", {"role": "death_cultist", "cover": "ganger"}, 1 + 3),
    ],
)
def test_quick_draw_doubles_initiative_in_a_shoot_out_and_a_cover_hides_it(game, scenario, facts, score):
    vex = fighter(game, **facts)
    fight = game.put(Battle(game.new_id(), "Skirmish", (), scenario=scenario))
    with rolling(game, 1):
        entering.deploy(game, fight, [(vex.id, vex.gang)])
    assert happened(game) == [events.Deployed(vex.id, score)]


@pytest.mark.parametrize(("count", "posted"), [(10, 10), (11, 0)])
def test_more_than_ten_initiative_rolls_are_left_to_the_log(game, count, posted):
    fighters = [fighter(game, f"Vex {n}", initiative=1 + n // 6) for n in range(count)]
    fight = game.put(Battle(game.new_id(), "Skirmish", ()))
    game.emit(events.RoundBegan(1))
    with rolling(game, *(1 + n % 6 for n in range(count))):
        entering.deploy(game, fight, [(each.id, each.gang) for each in fighters])
    assert sum(not each.aside for each in game.events) == 1 + posted


def test_a_pink_horror_splits_into_two_blue_ones_beside_it_and_on_its_side(game, vex):
    vex, horror = on_map(game, {vex: "A1", foe(game, role="pink_horror"): "F9"})
    with loaded(game, Initiative=(1, 2)):
        harm.fall(horror, out=True)
    blue = [each for each in everyone(game, vex.battle.id) if each.state.wild]
    assert [
        (each.fighter.role, each.state.side, each.state.autopilot, each.state.summoner) for each in blue
    ] == [("blue_horror", horror.state.side, True, horror.id)] * 2
    assert [squares.apart(each.at, horror.at) for each in blue] == [0, 1]


@pytest.mark.parametrize(("face", "how"), [(1, "down"), (2, "fine")])
def test_an_old_battle_wound_is_told_either_way(game, grub, face, how):
    vex = fighter(game, injuries=(Injury("old_wound"),))
    begin(game, [grub, vex], "gang_fight", "", Old_Battle_Wound=face)
    assert told(game, events.OldInjuryTested) == [events.OldInjuryTested(vex.id, how)]


def test_one_who_is_not_called_to_a_battle_makes_no_roll_for_spores(game, vex):
    nix = fighter(game, "Nix", injuries=(Injury("spore_sickness"),))
    entering.miss_battle(game, vex.gang, [vex])
    assert now(game, nix) == nix
