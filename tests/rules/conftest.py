import pytest

from tests.support.games import table


@pytest.fixture
def game():
    return table()
