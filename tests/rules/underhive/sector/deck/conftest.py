import pytest

from tests.rules.underhive.builders import change, fighter, foe, gang
from tests.rules.underhive.sector.builders import at, mapped, own, until


@pytest.fixture
def game():
    """Turn 1, with no event yet. The Sump Dogs lead the Wildcats by a hex. They meet at D5 and E6."""
    game = mapped()
    own(game, gang(game, "Sump Dogs"), "G5")
    for given_up, taken in (("B2", "D4"), ("B3", "D5")):
        change(game, at(game, given_up), owner=None)
        own(game, gang(game), taken)
    for number in range(3):
        fighter(game, f"Cat {number}")
        foe(game, f"Dog {number}")
    fighter(game, "Vex")
    foe(game, "Grub")
    until(game, "assessment")
    return game
