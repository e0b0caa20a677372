"""Which of Discord's servers a process serves."""

from collections.abc import Collection

from sqlalchemy import BigInteger, ColumnElement, Integer, literal

from bot.store.models import campaigns
from rules.value import Value


class Shards(Value):
    """Discord deals servers out between `count` shards, and this process connects those in `ids`."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    def holding(self, ids: Collection[int]) -> ColumnElement[bool]:
        """Pick out the campaigns on some shards, by Discord's formula."""
        minted = campaigns.c.guild.op(">>", return_type=BigInteger)(literal(22, Integer))
        return (minted % self.count).in_(ids)


UNSHARDED = Shards()
