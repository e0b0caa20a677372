import pytest

from tests.rules.party.cast import person


@pytest.fixture
def kira(game):
    return person(game, "Kira", 101)


@pytest.fixture
def bix(game):
    return person(game, "Bix", 102)


@pytest.fixture
def ogre(game):
    return person(game, "Ogre")
