"""Seeds for whatever the bot leaves to chance, so that a test goes the same way on every run."""

import os
import random
import re
from types import SimpleNamespace

import pytest

from bot.store import seals
from rules.dice import KeyedDice, entropy


@pytest.fixture(autouse=True)
def seeded(request):
    """Seed the seals' secrets and the system's dice by the test's name and `TEST_SEED`.

    Sealed dice also depend on their cause, a Discord id that holds the time. It is left out, except
    for secrets that were made elsewhere, and in a test that is marked `real_causes`.
    """
    seed = f"{os.environ.get('TEST_SEED', '')} {request.node.nodeid}"
    secrets, system, made = random.Random(f"secrets {seed}"), random.Random(seed), set()
    start = KeyedDice.__init__

    def new_secret(length):
        made.add(secret := secrets.randbytes(length))
        return secret

    def start_without_cause(dice, secret, cause, counter):
        start(dice, secret, "" if secret in made else cause, counter)

    # A test may undo its own `monkeypatch` early.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seals, "secrets", SimpleNamespace(token_bytes=new_secret))
        patch.setattr(entropy, "os", SimpleNamespace(urandom=system.randbytes))
        patch.setattr(entropy, "_words", [])
        if not request.node.get_closest_marker("real_causes"):
            patch.setattr(KeyedDice, "__init__", start_without_cause)
        yield


def mentions(text, wanted):
    """Return whether some text holds another, leaving out ids, times and seals, which can hold any digits."""
    return wanted in re.sub(r"[0-9a-f]{32,}|\d{9,}", " ", text)
