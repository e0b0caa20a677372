import pickle

from rules.dice import KeyedDice
from tests.support.dice import Rig


class SameDice:
    """Rigged dice that fall alike in every try, while the live dice's counter runs on as usual."""

    def __init__(self, monkeypatch):
        live, self.rig = KeyedDice.draw, Rig(monkeypatch)
        rigged = KeyedDice.draw
        monkeypatch.setattr(KeyedDice, "draw", lambda *given: live(*given) and rigged(*given))

    def mark(self):
        self._marked = pickle.dumps(vars(self.rig))

    def rewind(self):
        vars(self.rig).update(pickle.loads(self._marked))
