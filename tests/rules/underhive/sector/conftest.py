import pytest

from tests.rules.underhive.builders import fighter, foe, gang
from tests.rules.underhive.sector.builders import mapped, seat, until


@pytest.fixture
def game():
    """Turn 1's Assessment, on the default sector."""
    game = mapped()
    until(game, "assessment")
    return game


@pytest.fixture
def cats(game):
    return gang(game)


@pytest.fixture
def dogs(game):
    return gang(game, "Sump Dogs")


@pytest.fixture
def vex(game):
    return fighter(game, "Vex")


@pytest.fixture
def grub(game):
    return foe(game, "Grub")


@pytest.fixture
def rats(game):
    """A third gang, which holds B8 and its ring: B7 C8 C9 B9 A9 A8."""
    return seat(game, gang(game, "Rats"), "B8")
