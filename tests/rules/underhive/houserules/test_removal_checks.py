import pytest

from rules import choices
from rules.underhive.advancement import PickCategory
from rules.underhive.catalogue import standard
from rules.underhive.houserules.removal_checks import removals_in_use
from rules.underhive.records import Territory
from rules.underhive.sector.records import Order, Orders
from rules.underhive.territory import PickLand
from tests.rules.underhive import builders
from tests.rules.underhive.builders import fighter, foe, gang, new_game
from tests.rules.underhive.houserules.files import GUN, RAT, amend, game_with


@pytest.mark.parametrize(
    "hold",
    [
        lambda game: fighter(game, kit=["zap"]),
        lambda game: fighter(game, kit=["zap"], status="dead"),
        lambda game: gang(game, stash=("zap",)),
        lambda game: fighter(game, role="rat"),
        lambda game: game.put(Territory(game.new_id(), gang(game).id, "farm")),
    ],
)
def test_nothing_in_play_can_be_removed(hold):
    game = game_with(GUN + RAT + '[lands.farm]\nname = "Farm"\nto = 13')
    assert removals_in_use(game, standard()) == []
    hold(game)
    [obstacle] = removals_in_use(game, standard())
    assert "is in play" in obstacle


def test_a_word_that_only_looks_like_a_key_is_not_in_play():
    game = game_with(RAT.replace("roles.rat", "roles.scout") + GUN.replace("items.zap", "items.ganger"))
    vex = fighter(game)
    game.put(Orders(game.new_id(), 1, vex.gang, {vex.id: Order("scout", "D4")}, note="scout"))
    assert removals_in_use(game, standard()) == []
    fighter(game, "Nix", role="scout")
    assert ["roles.scout is in play" in each for each in removals_in_use(game, standard())] == [True]


def test_a_skill_earned_by_mastery_cannot_be_taken_away():
    game = new_game()
    fighter(game, role="death_cultist", skills=standard().categories["agility"].skills)
    assert removals_in_use(game, amend("roles.death_cultist.mastery = []")) == [
        "roles.death_cultist.mastery: A fighter would lose Perfect Agility."
    ]


def test_a_gun_in_a_battle_keeps_its_modes():
    game, fewer = new_game(), amend("items.shotgun.modes = [{ long = 18, strength = 4 }]")
    vex = fighter(game, kit=["shotgun"])
    assert removals_in_use(game, fewer) == []
    builders.battle(game, vex, foe(game))
    assert "items.shotgun is in a battle" in removals_in_use(game, fewer)[0]


def test_a_preview_does_not_show_what_gear_is_carried_in_a_battle():
    game = new_game()
    builders.battle(game, fighter(game, kit=["respirator"]), foe(game))
    assert removals_in_use(game, amend('items.respirator.kind = "ammo"')) == []


def test_an_answer_to_an_open_choice_is_in_play():
    game = game_with('[lands.farm]\nname = "Farm"\nto = 13')
    options = [choices.Option("farm", "Farm")]
    choices.ask(game, gang(game), PickCategory(fighter(game).id), options, owner=None)
    assert removals_in_use(game, standard()) == []
    choices.ask(game, gang(game), PickLand(gang(game).id), options, owner=None)
    assert removals_in_use(game, standard())[0].startswith("lands.farm is in play")


def test_ten_removals_are_listed_at_most():
    keys = [f"charm_{number}" for number in range(11)]
    game = game_with("".join(f'items.{key}.name = "{key}"\n' for key in keys))
    gang(game, stash=tuple(keys))
    assert [each.split()[0] for each in removals_in_use(game, standard())] == [
        f"items.{it}" for it in keys[:10]
    ]


@pytest.mark.parametrize(
    ("change", "held"),
    [
        ('items.autopistol.kind = "basic"', ["items.autopistol"]),
        ('skills.firebolt.power = ""', ["skills.firebolt"]),
        ("items.autopistol.cost = 1\nskills.firebolt.power.mode.long = 9", []),
    ],
)
def test_a_weapon_in_a_battle_keeps_its_kind_and_a_power_stays_one(change, held):
    game = new_game()
    builders.battle(game, fighter(game, kit=["autopistol"], skills=["dodge", "firebolt"]), foe(game))
    assert [each.split()[0] for each in removals_in_use(game, amend(change))] == held
