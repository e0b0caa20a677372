import pytest


@pytest.fixture
def campaign(with_seasons, campaign):
    """A campaign at the pace and length that a new one has."""
    return campaign
