from rules.audience import Member
from rules.underhive.battle.state.orders import StandingOrders
from rules.underhive.records import roster
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import away
from rules.underhive.sector.bot_records import bot_gangs, is_bot
from rules.underhive.sector.bots import joining
from rules.underhive.sector.records import Confrontation, Terms, away_of
from tests.rules.underhive.battle.maps import loaded
from tests.rules.underhive.builders import battle, combatant, fighter, gang, member, now
from tests.rules.underhive.sector.builders import (
    confront,
    force,
    forget,
    make_bot,
    npc,
    posted,
    refused,
    thrown,
)


def bots(game):
    return [(bot.level, bot.temperament) for _, bot in bot_gangs(game)]


def test_a_bot_arrives_with_the_ready_gang_in_one_post(game):
    forget(game)
    joining.arrive(game, "easy", "raider")
    [(arrived, _)] = bot_gangs(game)
    assert posted(game) == [joining.BotArrived(arrived.id, "cawdor", "easy", "raider")]
    assert (len(roster(game, arrived.id)), hexes.is_on_map(game, arrived.id)) == (9, True)
    boss = game.get(Member, arrived.boss)
    assert (boss.bot, boss.erased) == (True, True)
    assert [each.shift for each in game.under(StandingOrders, boss.id)] == ["never"]


def test_a_temperament_is_rolled_among_those_that_the_fewest_bots_have(game):
    for number, faces in enumerate([(2,), (4,), (1,), (2,), (), (1,)]):
        with loaded(game, 1, Temperament=faces):
            joining.take_over(game, gang(game, f"Gang {number}"), "hard")
    assert [temperament for _, temperament in bots(game)] == [
        "raider",
        "trader",
        "settler",
        "avenger",
        "warden",
        "settler",
    ]
    assert [sides for sides, _ in thrown(game, "Temperament")] == [5, 4, 3, 2, 5]


def test_a_campaign_has_up_to_twelve_bots(game, cats, dogs):
    for number in range(11):
        make_bot(game, gang(game, f"Gang {number}"))
    joining.take_over(game, cats, "easy")
    refused("up to 12", joining.take_over, game, dogs, "easy")


def test_a_bot_takes_the_bosss_place_and_her_standing_orders_end(game, cats, vex):
    away.leave(game, cats, "hold", autopilot=False, turns=None)
    forget(game)
    joining.take_over(game, cats, "normal", "trader")
    assert posted(game) == [joining.BotTookOver(cats.id, "normal", "trader")]
    assert (game.get(Member, cats.boss).teams, now(game, vex).player, away_of(game, cats.id)) == (
        (),
        now(game, cats).boss,
        None,
    )


def test_a_bots_level_changes_and_its_temperament_only_if_one_is_named(game, dogs):
    make_bot(game, dogs, "hard", "warden")
    joining.take_over(game, dogs, "easy")
    assert bots(game) == [("easy", "warden")]
    joining.take_over(game, dogs, "normal", "raider")
    assert bots(game) == [("normal", "raider")]


def test_a_bot_can_run_a_gang_of_the_gms_but_not_the_authorities(game):
    refused("one of the authorities", joining.take_over, game, force(game, "arbites", "A1"), "easy")
    joining.take_over(game, scavvies := npc(game, ""), "easy")
    assert (is_bot(game, scavvies.id), hexes.is_on_map(game, scavvies.id)) == (True, True)


def test_a_bot_that_takes_over_offers_the_autopilot_in_the_gangs_confrontations(game, cats, dogs, rats):
    offer = (cats.id, Terms("autopilot"))
    confront(game, "E6", cats, dogs)
    confront(game, "E7", cats, dogs, offers=(offer,))
    confront(game, "F7", rats, dogs)
    joining.take_over(game, cats, "easy")
    assert [each.offers for each in game.all(Confrontation)] == [(offer,), (offer,), ()]


def test_a_bot_that_takes_over_in_a_battle_puts_its_own_fighters_on_autopilot(game, cats, vex, grub):
    guest, _ = fighter(game, "Guest", player=member(game).id), fighter(game, "Home")
    battle(game, grub, vex, guest)
    joining.take_over(game, cats, "easy")
    assert [combatant(game, each).autopilot for each in (grub, vex, guest)] == [False, True, False]
