"""Which of Discord's servers a process serves."""

from collections.abc import Collection

from sqlalchemy import BigInteger, ColumnElement, Integer, literal

from bot.store.models import campaigns
from rules.value import Value

# An id holds the time at which it was made above this many bits, and Discord shards by that.
_TIME_SHIFT = 22


class Shards(Value):
    """Discord divides servers between `count` shards, and this process connects those in `ids`."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    def of(self, guild: int) -> int:
        return (guild >> _TIME_SHIFT) % self.count

    def holding(self, ids: Collection[int]) -> ColumnElement[bool]:
        """Pick out the campaigns on some shards."""
        minted = campaigns.c.guild.op(">>", return_type=BigInteger)(literal(_TIME_SHIFT, Integer))
        return (minted % self.count).in_(ids)


UNSHARDED = Shards()
