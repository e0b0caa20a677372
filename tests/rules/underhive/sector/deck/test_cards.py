"""Each kind of effect, and then every card of the deck."""

import pytest

from rules.errors import Refusal
from rules.underhive import trading
from rules.underhive.catalogue import standard
from rules.underhive.houserules.amending import amended
from rules.underhive.records import Fighter, Gang, Offer, Settings, roster
from rules.underhive.sector import grid, hexes, turns
from rules.underhive.sector.action import authorities, confrontations, tabletop
from rules.underhive.sector.assessment import conditions, orders, suggestions
from rules.underhive.sector.assessment.styles import STANCES
from rules.underhive.sector.assessment.travel import TravelOptions
from rules.underhive.sector.cards import wording
from rules.underhive.sector.cards.records import PlayedCard, deck_of, in_play, is_on, objectives_won
from rules.underhive.sector.consolidation import markets
from rules.underhive.sector.deck import dealing, drawing
from rules.underhive.sector.records import Confrontation, current_turn, orders_of
from rules.underhive.sector.season_records import last_result
from tests.rules.underhive.builders import change, now, rolling
from tests.rules.underhive.sector.builders import at, clash, clashes, order, standing, until, where

DECK = standard().events


def deal(game, key):
    """Open the next turn with this card, and deal no more."""
    drawing.switch(game, on=True)
    drawing.choose(game, game.catalogue.events[key])
    until(game, "assessment")
    drawing.switch(game, on=False)
    played = list(game.all(PlayedCard))[-1]
    assert played.card == key
    return played


def win(game, gang):
    """The GM enters the result of the turn's confrontation."""
    fighters = tuple(each.id for each in confrontations.line_up(game, clash(game)))
    tabletop.report(game, clash(game), None, tabletop.Result(gang.id, fighters))


def hazards(game):
    return [each.spot for each in game.all(hexes.Hex) if each.hazard]


def test_the_deck_has_36_events_each_with_a_headline_and_a_sentence():
    assert len(DECK) >= 36
    assert all(card.headline and card.text.count(". ") == 0 for card in DECK.values())
    assert all(wording.effects(card, standard()) for card in DECK.values())


def felt(game):
    """Return all that an event can change, short of a prize."""
    gangs = [each for each in game.all(Gang) if each.boss]
    return (
        [(each.owner, each.hazard, each.land) for each in game.all(hexes.Hex)],
        [(gang.credits, conditions.upon(game, gang.id)) for gang in gangs],
        [(each.bail, each.injuries) for each in game.all(Fighter)],
    )


@pytest.mark.parametrize("key", DECK)
def test_every_card_does_something_and_is_cleared_away(game, cats, dogs, vex, grub, key):
    until(game, "consolidation")
    before, card = felt(game), DECK[key]
    played = deal(game, key)
    (news,) = wording.bulletins(game, 2)
    assert "{" not in news.sentence
    assert played.spot in news.sentence
    assert played.gang == {"everyone": None, "leader": dogs.id, "underdog": cats.id}[card.falls_on]
    if card.goal == "hold":
        send(game, vex, played.spot)
    elif card.goal in ("beat", "raid"):
        order(game, vex, "assault", "E6")
    elif card.goal == "rout":
        order(game, grub, "assault", played.spot)
    else:
        assert felt(game) != before
    until(game, "action")
    if game.all(Confrontation):
        win(game, dogs if card.goal == "rout" else cats)
    until(game, "consolidation")
    winner = now(game, dogs if card.goal == "rout" else cats)
    until(game, "assessment")
    if card.goal:
        assert objectives_won(game) == {winner.id: 1}
        assert now(game, winner).credits == winner.credits + card.credits
        assert now(game, winner).stash == card.items
    for _ in range(card.turns - 1):
        until(game, "assessment")
    assert not in_play(game)
    assert not hazards(game)
    assert not any(each.force for each in game.all(hexes.GangMapState))
    assert not any(each.bail for each in game.all(Fighter))


def send(game, fighter, spot):
    walks = spot in TravelOptions(game, fighter.gang).walk(where(game, fighter))
    order(game, fighter, "move" if walks else "maglev", spot)


@pytest.mark.parametrize("key", ["fallen_lift", "guild_contract"])
def test_two_gangs_can_reach_a_prize_and_fight_for_it_with_no_patrol(game, dogs, vex, grub, key):
    played = deal(game, key)
    send(game, vex, played.spot)
    send(game, grub, played.spot)
    until(game, "action")
    assert clashes(game) == [(played.spot, "Sump Dogs", "Wildcats")]
    win(game, dogs)
    until(game, "assessment")
    assert objectives_won(game) == {dogs.id: 1}
    assert not any(isinstance(each.event, authorities.PatrolRolled) for each in game.events)


def test_a_prize_that_is_not_fought_out_waits_for_the_next_turn(game, vex, grub):
    played = deal(game, "lost_payroll")
    send(game, vex, played.spot)
    send(game, grub, played.spot)
    until(game, "assessment")
    assert not objectives_won(game)
    assert now(game, played).over is False


def test_a_rush_pays_in_each_turn(game, cats, vex):
    send(game, vex, deal(game, "archeotech_rush").spot)
    until(game, "assessment")
    until(game, "assessment")
    assert objectives_won(game) == {cats.id: 2}


def test_a_raid_on_a_gang_that_ranks_lower_wins_nothing(game, dogs, grub):
    deal(game, "lightning_raids")
    order(game, grub, "assault", "D5")
    until(game, "action")
    win(game, dogs)
    until(game, "assessment")
    assert not objectives_won(game)


def test_lightning_raids_reach_every_line_and_a_quake_stops_them_all(game, cats):
    assert "O11" not in TravelOptions(game, cats.id).ride("C3")
    deal(game, "lightning_raids")
    assert "O11" in TravelOptions(game, cats.id).ride("C3")
    deal(game, "hive_quake")
    assert not TravelOptions(game, cats.id).ride("C3")


def test_a_hazard_spreads_through_the_leaders_land_and_gives_it_all_back(game, dogs):
    deal(game, "promethium_fire")
    for closed in (1, 2, 3):
        assert len(hazards(game)) == closed
        assert len(hexes.territories(game, dogs.id)) == 7 - closed
        until(game, "assessment")
    assert len(hexes.territories(game, dogs.id)) == 7


def test_a_hazard_lifts_before_the_final_standings(game, dogs):
    game.put(Settings(game.new_id(), turns=2))
    assert deal(game, "promethium_fire").last == 2
    until(game, "consolidation")
    turns.advance(game, by=None)
    assert last_result(game).standings[0].territories == 7


def test_no_event_takes_land_from_a_gang_with_four_territories(game, cats, dogs):
    for spot in ("F5", "G6", "G7", "C2", "D2", "D3"):
        change(game, at(game, spot), owner=None)
    drawing.switch(game, on=True)
    drawing.choose(game, DECK["eviction"])
    until(game, "assessment")
    assert len(hexes.territories(game, dogs.id)) == 4
    assert [card.key for _, card in in_play(game)] not in ([], ["eviction"])


def test_land_passes_from_the_leader_and_to_the_underdog(game, cats, dogs):
    gift = at(game, deal(game, "settlers_plea").spot)
    assert (gift.owner, gift.land) == (cats.id, "settlement")
    played = deal(game, "eviction")
    assert at(game, played.spot).owner is None
    assert len(hexes.territories(game, played.gang)) == 6


def test_a_sale_cuts_the_price_of_two_more_offers(game, cats):
    deal(game, "fire_sale")
    trading.clear_offers(game, cats.id)
    with rolling(game, 1, *(3, 4, 1, 1, 1, 1) * 3):
        markets.restock(game, cats.id, 0)
    full = standard().items["medi_pack"].cost + 4
    assert [each.price for each in game.under(Offer, cats.id)] == [full * 60 // 100] * 3


def test_a_blessing_marks_only_the_underdogs_fighters(game, vex, grub):
    deal(game, "wyrds_blessing")
    conditions.expose(game, [now(game, vex), now(game, grub)])
    assert (now(game, vex).body.marks, now(game, grub).body.marks) == (("foresight",), ())


def test_an_audit_halves_the_leaders_takings(game, dogs, grub):
    deal(game, "guild_audit")
    order(game, grub, "work")
    until(game, "consolidation")
    assert orders_of(game, dogs.id).report.extras == {"conditions": -7}


def test_a_sweep_or_a_plague_takes_at_most_a_third_of_a_gang(game, cats, dogs):
    deal(game, "arbites_sweep")
    assert sorted(each.bail for each in roster(game, dogs.id)) == [0, 0, 0, 30]
    deal(game, "sump_fever")
    assert sum(len(each.injuries) for each in roster(game, cats.id)) == 1


def test_the_flamingos_take_a_toll_and_fight_with_no_gm(game, dogs, grub):
    played = deal(game, "flamingos_collect")
    until(game, "consolidation")
    change(game, now(game, dogs), credits=80)
    until(game, "assessment")
    assert now(game, dogs).credits == 30
    spot = now(game, played).spot
    assert spot != played.spot
    assert list(hexes.parties(game, played.force)) == [spot]
    order(game, grub, "assault", spot)
    until(game, "consolidation")
    assert clash(game).battle is not None


def test_a_patrol_closes_on_a_sanctioned_gang_unless_the_gm_gave_it_orders(game, cats):
    drawing.switch(game, on=True)
    drawing.choose(game, DECK["embargo"])
    patrol = authorities.send(game, "arbites", at(game, "I3"))
    standing(game, cats, sanctions=1)
    until(game, "assessment")
    (spot,) = hexes.parties(game, patrol.id)
    assert grid.distance(spot, "C3") == 3
    orders.give(game, patrol, {})
    drawing.choose(game, DECK["fire_sale"])
    until(game, "assessment")
    assert list(hexes.parties(game, patrol.id)) == [spot]
    drawing.choose(game, DECK["embargo"])
    until(game, "action")
    assert clashes(game) == []
    until(game, "action")
    assert clashes(game) == [("C3", "Arbites Patrol", "Wildcats")]


@pytest.mark.parametrize("key", ["fallen_lift", "guild_contract", "guilder_caravan"])
def test_suggested_orders_go_for_a_prize_unless_the_gang_holds(game, cats, key):
    spot, crew = deal(game, key).spot, hexes.at_large(game, cats.id)
    held = suggestions.suggest(game, cats.id, crew, style=STANCES["hold"])
    assert spot not in {each.to for each in held.values()}
    orders.give(game, cats, suggestions.suggest(game, cats.id, crew))
    until(game, "assessment")
    assert objectives_won(game) == {cats.id: 1}


def test_every_turn_has_a_fresh_event_and_a_vetoed_one_never_comes(game):
    drawing.switch(game, on=True)
    vetoed = drawing.upcoming(game).key
    drawing.veto(game)
    for _ in range(15):
        until(game, "assessment")
    played = list(game.all(PlayedCard))
    assert [each.first for each in played] == list(range(2, current_turn(game).number + 1))
    assert len({each.card for each in played} - {vetoed}) == 15
    dealing.new_season(game)
    assert (is_on(game), deck_of(game).vetoed, list(game.all(PlayedCard))) == (True, (), [])


def test_house_rules_add_an_event_and_take_the_others_out(game, cats):
    ours = {"name": "Payday", "text": "Coins {for} all.", "gift": 7}
    game.catalogue = amended(standard(), {"events": {key: {"weight": 0} for key in DECK} | {"payday": ours}})
    drawing.switch(game, on=True)
    until(game, "consolidation")
    had = now(game, cats).credits
    until(game, "assessment")
    assert now(game, cats).credits == had + 7
    assert wording.bulletins(game, 2) == [wording.Bulletin("Payday", "Coins {for} all.", "", new=True)]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"goal": "hold"}, "site"),
        ({"goal": "beat"}, "falls_on"),
        ({"goal": "rout"}, "force"),
        ({"site": "their_land"}, "falls_on"),
        ({"site": "open_ground", "hex_becomes": "hazard", "goal": "hold"}, "hex_becomes"),
        ({"site": "open_ground", "hex_becomes": "theirs"}, "hex_becomes"),
        ({"site": "their_land", "falls_on": "leader", "uncovers": "slag"}, "uncovers"),
        ({"bail": 5}, "victims"),
        ({"turns": 7}, "turns"),
    ],
)
def test_a_house_event_that_could_not_work_is_refused(fields, fault):
    with pytest.raises(Refusal, match=f"events.odd.{fault}"):
        amended(standard(), {"events": {"odd": {"name": "Odd"} | fields}})
