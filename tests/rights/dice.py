import pickle

from bot.store.saving import LockNeeded
from bot.store.store import Store
from rules.dice import KeyedDice
from tests.support.dice import Rig


class SameDice:
    """Rigged dice that fall alike in every try, while the live dice's counter runs on as usual."""

    def __init__(self, monkeypatch):
        live, self.rig = KeyedDice.draw, Rig(monkeypatch)
        rigged = KeyedDice.draw
        monkeypatch.setattr(KeyedDice, "draw", lambda *given: live(*given) and rigged(*given))
        write = Store._write_from_memory

        async def write_or_take_back(*given):
            """After a rewind the copy in memory is out of date, and the next action is played twice."""
            before = pickle.dumps(vars(self.rig))
            try:
                return await write(*given)
            except LockNeeded:
                vars(self.rig).update(pickle.loads(before))
                raise

        monkeypatch.setattr(Store, "_write_from_memory", write_or_take_back)

    def mark(self):
        self._marked = pickle.dumps(vars(self.rig))

    def rewind(self):
        vars(self.rig).update(pickle.loads(self._marked))
