import pytest

from tests.rules.underhive.builders import fighter


@pytest.fixture
def crew(game):
    return [fighter(game, f"Ganger {number}") for number in range(5)]
