"""Fixtures that start every campaign with no deck and no season, unless a test asks for them."""

import pytest

from rules.underhive.sector.deck import dealing
from rules.underhive.sector.seasons import renewal


@pytest.fixture(scope="session", autouse=True)
def without_events():
    """Campaigns start with no deck, or a random quake would upset tests of other things."""
    real = dealing.add_deck
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dealing, "add_deck", lambda game: None)
        yield real


@pytest.fixture
def with_events(without_events, monkeypatch):
    """Campaigns start as they do outside tests. Ask for this before `campaign`."""
    monkeypatch.setattr(dealing, "add_deck", without_events)


@pytest.fixture(scope="session", autouse=True)
def without_seasons():
    """Campaigns start stepped and endless, so that a test can stop in any phase."""
    real = renewal.set_up_first_season
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(renewal, "set_up_first_season", lambda game: None)
        yield real


@pytest.fixture
def with_seasons(without_seasons, monkeypatch):
    """Campaigns start brisk and twelve turns long, as outside tests. Ask for this before `campaign`."""
    monkeypatch.setattr(renewal, "set_up_first_season", without_seasons)
