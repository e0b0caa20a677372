"""Standing orders, bail, pardons, and the figures that docs/bots.md gives for each bot."""

import pytest

from rules.errors import Refusal
from rules.underhive.profiles import rating
from rules.underhive.sector import hexes
from rules.underhive.sector.assessment import absence, away, styles
from rules.underhive.sector.land import exile
from rules.underhive.sector.records import away_of, current_turn
from tests.rules.underhive.builders import change, fighter, now
from tests.rules.underhive.sector.builders import standing


def test_the_odds_that_each_temperament_wants():
    wanted = {name: style.odds_wanted for name, style in styles.TEMPERAMENTS.items()}
    assert wanted == {"settler": 2.5, "warden": 2, "trader": 1.6, "avenger": 1.6, "raider": 0.9}
    most = {
        field: max(styles.TEMPERAMENTS, key=lambda name: getattr(styles.TEMPERAMENTS[name], field))
        for field in ("expansion", "full_strength", "spite")
    }
    assert most == {"expansion": "settler", "full_strength": "trader", "spite": "avenger"}
    assert [name for name, style in styles.TEMPERAMENTS.items() if style.reckless] == ["raider"]


def test_what_each_level_does():
    easy, normal, hard = (styles.style_of("warden", level) for level in ("easy", "normal", "hard"))
    assert (easy.most_claims, easy.full_strength, normal.most_claims, hard.first_raid) == (1, 10, 2, 2)
    assert [each.buys_upgrades for each in (easy, normal, hard)] == [False, True, True]
    assert easy.error > normal.error > hard.error
    assert hard.expansion > normal.expansion


@pytest.mark.parametrize(("phase", "until"), [("assessment", 2), ("action", 3)])
def test_two_turns_away_count_from_the_next_assessment_to_close(game, cats, phase, until):
    turn = change(game, current_turn(game), phase=phase)
    away.leave(game, cats, "hold", autopilot=True, turns=2)
    away.expire(game, change(game, turn, number=until - 1))
    assert away_of(game, cats.id).until == until
    away.expire(game, change(game, turn, number=until))
    with pytest.raises(Refusal, match="not away"):
        away.come_back(game, cats)


def test_bail_is_paid_for_everyone_or_nobody(game, cats):
    with pytest.raises(Refusal, match="in the cells"):
        absence.post_bail(game, cats)
    juves = [fighter(game, name, "juve", bail=3) for name in ("Nix", "Zed")]
    with pytest.raises(Refusal, match="Bail is 6"):
        absence.post_bail(game, change(game, cats, credits=5))
    absence.post_bail(game, change(game, cats, credits=6))
    assert (now(game, cats).credits, [now(game, each).bail for each in juves]) == (0, [0, 0])


def test_a_pardon_costs_a_tenth_of_the_rating_and_clears_sanctions(game, cats):
    fighter(game, xp=5000)
    with pytest.raises(Refusal, match="not outlawed"):
        exile.pardon(game, cats)
    standing(game, cats, status="outlaw", sanctions=3)
    exile.pardon(game, change(game, cats, credits=1000))
    assert now(game, cats).credits == 1000 - rating(game, cats) // 10
    assert (hexes.is_outlaw(game, cats.id), hexes.map_state_of(game, cats.id).sanctions) == (False, 0)
