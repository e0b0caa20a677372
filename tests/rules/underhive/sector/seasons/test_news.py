from rules.underhive.battle.state.records import Battle
from rules.underhive.sector import grid
from rules.underhive.sector.action.outcomes import HexAtStake
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import current_turn
from rules.underhive.sector.season_records import Season
from rules.underhive.sector.seasons import news
from tests.rules.underhive.builders import change, fighter, gang, new_game
from tests.rules.underhive.sector.builders import confront, fought, own, set_orders, set_turn, until


def test_the_gazette_has_this_turns_fights_and_fallen_and_the_earlier_wins():
    game = new_game(seed=1, turns=12)
    cats, dogs = gang(game), gang(game, "Sump Dogs")
    until(game, "assessment")
    turn = change(game, current_turn(game), number=3)
    for number, winner in ((1, cats), (2, cats), (2, dogs), (3, dogs)):
        game.put(Battle(game.new_id(), "", (cats.id, dogs.id), number, over=True, winner=winner.id))
    fates = {"dead": {"status": "dead"}, "captive": {"status": "captive", "captor": dogs.id}, "hurt": {}}
    for name, facts in fates.items():
        fighter(game, name, out_in_turn=3, **facts)
    fighter(game, "Mended", out_in_turn=2)
    issue = news.gather(game, turn, news.fights_in(game, turn), [])
    assert (issue.issue, issue.turns_left, issue.earlier_wins) == (3, 9, (2, 1))
    assert issue.fights == (news.Fight("", dogs.id, cats.id, dogs.id, fought=True),)
    assert [(game.named(each.fighter), each.fate) for each in issue.casualties] == [(it, it) for it in fates]


def test_the_gazette_tells_fought_confrontations_from_unfought_ones(game, cats, dogs):
    first, _ = confront(game, "E6", cats, dogs, winner=cats.id), confront(game, "C4", dogs, cats)
    fought(game, cats, dogs, cats, stake=HexAtStake(first.id))
    assert news.fights_in(game, current_turn(game)) == [
        news.Fight("E6", cats.id, dogs.id, cats.id, fought=True),
        news.Fight("C4", dogs.id, cats.id, None, fought=False),
    ]


def test_the_gazette_reports_only_what_the_whole_table_was_told(game, cats, dogs):
    game.emit(public := exile.Fled(cats.id))
    with game.privately(dogs.id):
        game.emit(exile.Fled(dogs.id))
    set_orders(game, cats)
    set_orders(game, dogs, absence="rumors")
    issue = news.gather(game, current_turn(game), [], game.events)
    assert (issue.events, issue.absent, issue.known_map.public) == ((public,), {dogs.id: "rumors"}, True)


def test_issues_are_numbered_within_the_season_and_remember_the_last_standings(game, cats, dogs):
    game.put(Season(game.new_id(), 2, first_turn=13))
    first = news.gather(game, set_turn(game, number=13), [], [])
    own(game, dogs, "A1")
    second = news.gather(game, set_turn(game, number=14), [], [])
    assert [(each.issue, each.before) for each in (first, second)] == [(1, ()), (2, (cats.id, dogs.id))]


def test_a_turns_result_has_the_hexes_of_each_gang_that_holds_any(game, cats, dogs):
    gang(game, "Landless")
    land = news.record_result(game, 1).land
    assert {id: set(spots) for id, spots in land.items()} == {
        cats.id: {"C3", *grid.around("C3")},
        dogs.id: {"F6", *grid.around("F6")},
    }
