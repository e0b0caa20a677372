from dataclasses import replace

from rules.underhive.sector.records import current_turn
from rules.underhive.sector.season_records import Season, Standing, TurnResult, season_of
from rules.underhive.sector.seasons import finale
from tests.rules.underhive.builders import fighter, foe, told


def titles(game, *tables):
    """End a season that had these standings, and return each title's holder and figure."""
    for number, rows in enumerate(tables, 1):
        game.put(TurnResult(game.new_id(), number, tuple(rows), {}))
    finale.end_season(game)
    return {
        each.honour: (game.named(each.holder), each.figure)
        for each in told(game, finale.SeasonEnded)[0].titles
    }


def row(who, **figures):
    return replace(Standing(who.id, 0, 0, 0, 0, 0, 0), **figures)


def test_a_title_goes_to_the_highest_figure_and_in_a_tie_to_the_lower_placed(game, cats, dogs, rats):
    final = (
        row(cats, territories=7, wins=2, rating=900),
        row(dogs, wins=2, objectives=1, rating=950),
        row(rats, losses=4),
    )
    assert titles(game, final) == {
        "land": ("Wildcats", 7),
        "wins": ("Sump Dogs", 2),
        "objectives": ("Sump Dogs", 1),
        "rating": ("Sump Dogs", 950),
        "losses": ("Rats", 4),
    }


def test_the_longest_climb_counts_from_the_second_turn(game, cats, dogs, rats):
    tables = [
        [row(each) for each in order]
        for order in ((cats, rats, dogs), (cats, dogs, rats), (dogs, cats, rats))
    ]
    assert titles(game, *tables) == {"climb": ("Sump Dogs", 1)}
    assert told(game, finale.SeasonEnded)[0].standings == tuple(tables[2])


def test_the_most_graves_counts_only_this_seasons_dead(game, cats, dogs):
    foe(game, status="dead", out_in_turn=1)
    fighter(game, "Hurt", out_in_turn=1)
    fighter(game, status="dead")
    fighter(game, "Nix", status="dead", out_in_turn=0)
    assert titles(game, [row(cats), row(dogs)]) == {"graves": ("Sump Dogs", 1)}


def test_the_veteran_is_the_living_fighter_who_has_earned_the_most(game, cats, dogs):
    fighter(game, "Boss", "leader", xp=66 + 5)
    foe(game, xp=26 + 9)
    fighter(game, "Gone", xp=90, status="dismissed")
    assert titles(game, [row(cats), row(dogs)]) == {"veteran": ("Grub", 9)}


def test_a_season_with_no_gangs_ends_with_no_titles(game):
    assert (titles(game, []), season_of(game).over, told(game, finale.SeasonEnded)[0].season) == ({}, True, 1)


def test_a_season_can_end_in_the_middle_of_a_turn_and_only_once(game, cats, dogs):
    season = game.put(Season(game.new_id(), 2))
    for _ in range(2):
        finale.end_early(game)
    [ended] = told(game, finale.SeasonEnded)
    assert (ended.season, [each.gang for each in ended.standings]) == (2, [cats.id, dogs.id])
    assert (current_turn(game), list(game.all(Season))) == (None, [replace(season, over=True)])


def test_no_title_is_given_if_all_tie(game, cats, dogs):
    assert titles(game, [row(cats, territories=6), row(dogs, territories=6)]) == {}
