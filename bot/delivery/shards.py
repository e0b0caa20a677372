"""Which of Discord's servers a process serves."""

from collections.abc import Collection

from bot.store import timekeeping
from rules.value import Value


class Shards(Value):
    """The shards that this process connects: `ids`, of the `count` that Discord divides servers between."""

    ids: tuple[int, ...] = (0,)
    count: int = 1

    def of(self, guild: int) -> int:
        return (guild >> timekeeping.TIME_SHIFT) % self.count

    def holding(self, ids: Collection[int]) -> timekeeping.CampaignFilter:
        """Pick out the campaigns on some shards."""
        return timekeeping.on_shards(ids, self.count)


UNSHARDED = Shards()
