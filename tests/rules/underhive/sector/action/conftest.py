import pytest

from tests.rules.underhive.builders import change
from tests.rules.underhive.sector.builders import clash, until


@pytest.fixture
def raid(game, vex, grub):
    """Vex stands in the Sump Dogs' E6, and Action has opened."""
    change(game, vex, at="E6")
    until(game, "action")
    return clash(game)
