import pytest

from tests.rules.underhive.builders import new_game


@pytest.fixture
def game():
    return new_game()
