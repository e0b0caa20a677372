"""The tables of docs/bots.md."""

from rules.underhive.sector.assessment import styles


def test_each_temperament():
    found = {
        name: (
            it.odds_wanted,
            it.raiders,
            it.expansion,
            it.spite,
            it.full_strength,
            it.reckless,
            it.first_raid,
        )
        for name, it in styles.TEMPERAMENTS.items()
    }
    assert found == {
        "settler": (2.5, 1, 0.65, 4, 15, False, 2),
        "warden": (2, 2, 0.55, 8, 15, False, 2),
        "trader": (1.6, 2, 0.55, 1, 18, False, 2),
        "avenger": (1.6, 2, 0.5, 20, 15, False, 2),
        "raider": (0.9, 2, 0.5, 4, 15, True, 2),
    }


def test_each_level():
    levels = {level: styles.style_of("trader", level) for level in ("easy", "normal", "hard")}
    found = {
        name: (it.most_claims, it.error, round(it.expansion, 2), it.full_strength, it.buys_upgrades)
        for name, it in levels.items()
    }
    assert found == {
        "easy": (1, 80, 0.55, 10, False),
        "normal": (2, 20, 0.55, 18, True),
        "hard": (10, 2, 0.7, 18, True),
    }


def test_each_stance_of_the_suggested_orders():
    grow, hold, raid = (styles.STANCES[name] for name in ("grow", "hold", "raid"))
    assert [(it.expansion, it.odds_wanted) for it in (grow, hold, raid)] == [
        (0.5, None),
        (0, None),
        (0.35, 0),
    ]
    assert (raid.first_raid, raid.raiders, raid.reckless) == (1, 3, True)
