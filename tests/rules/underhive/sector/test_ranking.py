from rules.underhive.battle.state.records import Battle
from rules.underhive.sector import ranking
from rules.underhive.sector.season_records import Season, Standing
from tests.rules.underhive.builders import change, gang, new_game
from tests.rules.underhive.sector.builders import card, fought, npc, running, set_hex


def test_with_no_map_any_battle_between_players_is_worth_two_points():
    game = new_game()
    cats, dogs, rats = gang(game), gang(game, "Dogs"), change(game, gang(game, "Rats"), boss=None)
    for rival, turn in ((dogs, 1), (rats, 1), (dogs, None)):
        game.put(Battle(game.new_id(), "", (rival.id, cats.id), turn, over=True, winner=cats.id))
    assert [(it.gang, it.points, it.wins, it.losses) for it in ranking.standings(game)] == [
        (cats.id, 2, 1, 0),
        (dogs.id, 0, 0, 1),
    ]


def test_a_territory_scores_one_a_win_two_and_an_objective_three(game, cats, dogs, vex):
    running(game, card(game), winners=(dogs.id, dogs.id))
    for winner in (cats, cats, dogs, None):
        fought(game, cats, dogs, winner)
    npc(game, "A1")
    assert ranking.standings(game) == [
        Standing(dogs.id, 6 + 2 + 2 * 3, territories=6, wins=1, losses=2, objectives=2, rating=0),
        Standing(cats.id, 6 + 2 * 2, territories=6, wins=2, losses=1, objectives=0, rating=50 + 26),
    ]


def test_ties_go_to_the_most_wins_and_then_the_higher_rating(game, cats, dogs, rats, grub):
    assert ranking.ranked(game) == [dogs, cats, rats]
    fought(game, rats, cats, rats)
    for spot in ("B7", "C8"):
        set_hex(game, spot, owner=None)
    assert ranking.ranked(game) == [rats, dogs, cats]


def test_on_a_map_only_this_seasons_finished_battles_for_a_hex_count(game, cats, dogs):
    game.put(Season(game.new_id(), 2, first_turn=13))
    counted = fought(game, cats, dogs, cats, turn=13)
    for facts in ({"turn": 12}, {"turn": None}, {"turn": 13, "over": False}, {"turn": 13, "stake": None}):
        fought(game, cats, dogs, cats, **facts)
    assert ranking.scoring_battles(game) == [counted]


def test_a_single_attack_outside_any_battle_scores_nothing():
    game = new_game()
    fought(game, gang(game), gang(game, "Dogs"), gang(game), stake=None, lone_attack=True)
    assert ranking.scoring_battles(game) == []
