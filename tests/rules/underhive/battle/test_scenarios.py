import pytest

from rules.dice import RandomDice
from rules.errors import Refusal
from rules.underhive.battle import aftermath, events
from rules.underhive.battle.actors import Actor, everyone
from rules.underhive.battle.deeds import Flee, Use, Wait
from rules.underhive.battle.field import squares
from rules.underhive.battle.records import Body
from rules.underhive.battle.setup import deployment, starting
from rules.underhive.battle.setup.staging import Setup
from rules.underhive.records import Gang, Injury, Territory
from tests.rules.underhive.battle.maps import (
    arena,
    at,
    battle_of,
    do,
    loaded,
    next_round,
    pass_until,
    put,
    rolls,
    walk,
)
from tests.rules.underhive.builders import body, combatant, fighter, foe, gang, now, told


@pytest.fixture
def vex(game):
    return fighter(game, kit=["lasgun"])


@pytest.fixture
def grub(game):
    return foe(game)


def begin(game, fighters, scenario, field="slag_market", *, river="", **faces):
    """They act in the order given."""
    ties = {"Roll-off": range(6, 0, -1)}
    with loaded(game, 1, **ties | faces):
        return starting.start(game, fighters, setup=Setup(scenario, field, river=river))


def beside(game, who, kind):
    spot = next(each.at for each in battle_of(game).objectives if each.kind == kind and each.at)
    taken = {each.at for each in everyone(game, battle_of(game).id)}
    tiles = Actor(game, who.id).terrain.tiles
    put(
        game,
        who,
        at=next(it for it in squares.around(spot) if it not in taken and tiles[it].name == "ground"),
    )


def credits(game, who):
    return game.get(Gang, who.gang).credits


def test_four_gangs_start_within_four_metres_of_four_edges(game):
    fighters = [fighter(game, name, of=gang(game, name)) for name in ("North", "South", "West", "East")]
    begin(game, fighters, "gang_fight")
    (_, north), (_, south), (west, _), (east, _) = (combatant(game, each).at for each in fighters)
    assert max(north, 31 - south, west, 25 - east) < 4


@pytest.mark.parametrize(("out", "lands"), [(2, 0), (3, 1)])
def test_a_gang_fight_won_by_three_to_one_takes_a_territory(game, vex, out, lands):
    losers = [foe(game, f"Grub {n}") for n in range(3)]
    for kind in ("slag", "vents"):
        game.put(Territory(game.new_id(), losers[0].gang, kind))
    arena(game, {vex: "A1"} | {each: f"A{n + 9}" for n, each in enumerate(losers)}, turn=1)
    for each in losers[:out]:
        put(game, each, body=Body("out"))
    with loaded(game, 4):
        aftermath.finish(game, battle_of(game), vex.gang)
    assert len(game.under(Territory, vex.gang)) == lands


def test_loot_is_picked_up_dropped_by_the_fallen_and_paid_for(game, vex, grub):
    begin(game, [vex, grub, foe(game, "Skiv")], "scavengers", Loot=2)
    beside(game, vex, "loot")
    do(game, Wait(vex.id))
    beside(game, grub, "loot")
    do(game, Wait(grub.id))
    put(game, grub, body=Body("out"))
    while not battle_of(game).over:
        next_round(game, 4)
    assert [each.how for each in told(game, events.Handled)] == ["takes", "takes", "drops"]
    assert (battle_of(game).round, battle_of(game).winner, credits(game, vex)) == (8, vex.gang, 2 * 4 * 5)
    assert now(game, vex).xp - vex.xp >= 4 + 1


def test_a_hit_and_run_is_made_by_six_and_won_by_wrecking_the_still(game, vex, grub):
    game.dice = RandomDice(1)
    party = [vex, *(fighter(game, f"Raider {n}") for n in range(7))]
    starting.start(game, [*party, grub], setup=Setup("hit_and_run", "slag_market"))
    assert sum(now(game, each).battle is not None for each in party) == 6
    pass_until(game, vex)
    beside(game, vex, "still")
    do(game, Use(vex.id), 5)
    assert (battle_of(game).winner, credits(game, vex)) == (vex.gang, 50)


@pytest.mark.parametrize(("square", "won"), [("M1", True), ("M9", False)])
def test_loot_leaves_the_field_only_by_its_carriers_own_edge(game, vex, grub, square, won):
    begin(game, [vex, grub, fighter(game, "Skiv")], "hit_and_run")
    beside(game, vex, "loot")
    next_round(game)
    put(game, vex, at=squares.parse(square))
    do(game, Flee(vex.id), 1)
    assert (battle_of(game).winner == vex.gang) == won


def test_defenders_win_by_holding_out(game, vex, grub):
    begin(game, [vex, grub], "raid")
    while not battle_of(game).over:
        next_round(game, 1)
    assert (battle_of(game).round, battle_of(game).winner) == (10, grub.gang)


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_ambushers_start_hidden(game, vex, grub, field):
    begin(game, [vex, grub], "ambush", field)
    assert (combatant(game, vex).hidden, combatant(game, grub).hidden) == (True, False)


def test_in_a_raid_only_sentries_act_until_one_sees_an_intruder(game, vex):
    sleeper, grub = foe(game, "Sleeper"), foe(game)
    begin(game, [vex, sleeper, grub], "raid", Sentries=1)
    assert body(game, sleeper).marks == ("off_guard",)
    put(game, vex, at=squares.parse("A4"))
    put(game, grub, at=squares.parse("A14"))
    do(game, walk(vex, "A5"))
    assert (told(game, events.AlarmRaised)[-1].how, body(game, sleeper).marks) == ("seen", ())


def test_a_rescue_needs_a_captive(game, vex, grub):
    with pytest.raises(Refusal, match="needs a captive"):
        begin(game, [vex, grub], "rescue")


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_a_captive_who_is_freed_and_gets_away_wins_the_rescue(game, vex, grub, field):
    captive = fighter(game, "Nix", status="captive", captor=grub.gang)
    begin(game, [grub, vex], "rescue", field)
    if field:
        beside(game, vex, "captive")
    do(game, Use(vex.id), 1)
    pass_until(game, captive, 1)
    if field:
        put(game, captive, at=squares.parse("A1"))
    do(game, Flee(captive.id), 1)
    assert (battle_of(game).winner, now(game, captive).status) == (vex.gang, "active")
    assert "scenario +5" in rolls(game, "Survived")[0].why


@pytest.mark.parametrize(("face", "each"), [(1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4)])
def test_a_shoot_out_is_two_to_four_a_side_sixteen_metres_apart(game, face, each):
    fighters = [make(game, f"{make.__name__} {n}") for make in (fighter, foe) for n in range(5)]
    with loaded(
        game, 1, How_many=(face, face), Initiative=(1, 2, 3, 4, 5, 6, 6, 5), **{"Roll-off": (1, 2, 3, 4)}
    ):
        battle = starting.start(game, fighters, setup=Setup("shoot_out", "slag_market"))
    first, second = (deployment.side_of(game, battle, side) for side in battle.sides)
    assert (len(first), len(second), second[0].at[1] - first[0].at[1]) == (each, each, 16)


@pytest.mark.parametrize("field", ["slag_market", ""])
def test_the_guilders_pay_the_plants_defenders_and_their_leader_gains_experience(game, vex, field):
    boss = foe(game, "Boss", "leader")
    begin(game, [vex, boss], "purification_plant", field)
    while not battle_of(game).over:
        next_round(game, 2)
    assert (battle_of(game).winner, credits(game, boss)) == (boss.gang, 3 * 2 * 10)
    assert "scenario +10, leader +10" in rolls(game, "Survived")[1].why


def test_the_larger_gang_is_ambushed_on_the_bridge(game, vex, grub):
    begin(game, [vex, skiv := fighter(game, "Skiv"), grub], "bridge_ambush")
    tiles = Actor(game, vex.id).terrain.tiles
    assert [tiles[combatant(game, each).at].kind for each in (vex, skiv)] == ["railings"] * 2
    assert combatant(game, grub).hidden


@pytest.mark.parametrize(
    ("river", "creature"), [("", "sewer_rat"), ("boiling", "scald_eel"), ("chemical", "sump_lurker")]
)
def test_a_purge_brings_the_liquids_own_creatures_and_pays_for_each(game, vex, river, creature):
    battle = begin(game, [vex], "purge", river=river, Initiative=(6, 1))
    [beast] = [each for each in everyone(game, battle.id) if each.state.wild]
    assert beast.fighter.role == creature
    beast.change(body=Body("out"), victor=vex.id)
    do(game, Wait(vex.id), 1)
    assert (battle_of(game).winner, credits(game, vex), beast.fighter.on_roster) == (vex.gang, 15, False)


@pytest.mark.parametrize(("land", "level"), [("tunnels", 0), ("vents", 1)])
def test_tunnels_and_vents_bring_three_fighters_forward(game, grub, land, level):
    fighters = [fighter(game, f"Vex {n}") for n in range(4)]
    game.put(Territory(game.new_id(), fighters[0].gang, land))
    battle = begin(game, [*fighters, grub], "gang_fight", "foundry")
    sneaks = [each for each in everyone(game, battle.id) if each.state.hidden]
    assert [each.terrain.tiles[each.at].level for each in sneaks] == [level] * 3
    assert all(squares.apart(each.at, combatant(game, grub).at) > 8 for each in sneaks)


def test_old_injuries_are_rolled_as_a_mapped_battle_starts(game, grub):
    vex = fighter(game, injuries=(Injury("head_wound"), Injury("old_wound")))
    begin(game, [grub, vex], "gang_fight", Head_Wound=4, Old_Battle_Wound=1)
    assert (body(game, vex).marks, body(game, vex).health) == (("frenzied",), "down")


def test_a_player_can_change_where_she_starts_until_her_side_has_acted(game, vex, grub):
    begin(game, [vex, grub], "gang_fight")
    with pytest.raises(Refusal, match="within 4 m of the north edge"):
        deployment.redeploy(Actor(game, vex.id), squares.parse("A5"))
    deployment.redeploy(Actor(game, vex.id), squares.parse("A4"))
    do(game, Wait(vex.id))
    with pytest.raises(Refusal, match="too late"):
        deployment.redeploy(Actor(game, vex.id), squares.parse("A1"))
    assert at(game, vex) == "A4"
