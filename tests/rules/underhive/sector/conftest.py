import pytest

from tests.rules.underhive.builders import fighter, foe, gang
from tests.rules.underhive.sector.builders import mapped, until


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
