from rules.underhive.battle.setup import starting
from tests.rules.underhive.battle.maps import loaded, rolls
from tests.rules.underhive.builders import combatant, fighter, foe


def test_entering_a_fight_gives_no_cover_away(game):
    """An Enforcer has Initiative 2 and a Death Cultist infiltrates. A Ganger has 3, and doesn't."""
    spies = [fighter(game, role, role, cover="ganger") for role in ("enforcer", "death_cultist")]
    with loaded(game, Initiative=(1, 2, 3)):
        starting.start(game, [*spies, foe(game)])
    assert [roll.why for roll in rolls(game, "Initiative")] == ["+3"] * 3
    assert not any(combatant(game, each).hidden for each in spies)
