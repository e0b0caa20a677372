"""Turning a stretch of the journal into the few lines that matter most to one reader."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.features.recap.news import Gain, NewsView, Weight, news_of
from bot.features.registry import game_of
from bot.runtime.threads import give_way
from bot.store.context import CampaignContext
from bot.store.history import Entry
from bot.ui.text import clip, escape
from rules import former_names
from rules.value import Value

_LONGEST_TOTAL = 300
_MOST_MINOR = 3


class Line(Value):
    """One line of a recap. `number` is that of its public entry. A total comes from no one entry."""

    text: str
    weight: Weight
    mine: bool
    number: int | None = None
    secret: bool = False
    scene: str | None = None


def gather(ctx: CampaignContext, entries: Sequence[Entry]) -> list[Line]:
    """Return all the news of these entries that still stands, oldest first, and then the reader's totals."""
    guide, member = game_of(ctx).guide, ctx.member
    own = {*member.teams, *guide.all_own_characters(ctx)} if member else set()
    found: list[Line] = []
    totals: dict[str, Counter[int]] = {}
    for entry in guide.without_replayed([each for each in entries if not each.undone]):
        for recorded in (each for each in entry.events if ctx.sees(each.audience)):
            give_way()
            secret = recorded.audience is not None
            for news in news_of(recorded.event, NewsView(ctx, recorded, entry)):
                if isinstance(news, Gain):
                    if news.who in own:
                        totals.setdefault(news.what, Counter())[news.who] += news.amount
                    continue
                mine = not own.isdisjoint(news.about)
                if mine or not recorded.aside or news.weight >= Weight.FALL:
                    number = None if secret else entry.number
                    found.append(Line(news.text, news.weight, mine, number, secret, recorded.scene))
    return [*found, *_totals(ctx, totals)]


def _totals(ctx: CampaignContext, totals: dict[str, Counter[int]]) -> Iterator[Line]:
    for what, amounts in totals.items():
        parts = [
            f"{escape(clip(former_names.name_after(ctx, id, None) or '', 30))} {amount:+}"
            for id, amount in amounts.most_common()
            if amount
        ]
        shown = [each for at, each in enumerate(parts) if len("".join(parts[:at])) < _LONGEST_TOTAL]
        more = f" and {len(parts) - len(shown)} more" if len(parts) > len(shown) else ""
        if parts:
            yield Line(f"{what}: {', '.join(shown)}{more}.", Weight.FATE, mine=True)


def best(lines: Sequence[Line], most: int) -> list[Line]:
    """Keep the weightiest and then the latest, in the order that they happened.

    The reader's own news counts for two steps more than anyone else's. Only a few minor lines are kept.
    """
    weights = [each.weight + 2 if each.mine else each.weight for each in lines]
    ranked = sorted(range(len(lines)), key=weights.__getitem__)
    noise = set([at for at in ranked if lines[at].weight == Weight.MINOR][:-_MOST_MINOR])
    return [lines[at] for at in sorted([at for at in ranked if at not in noise][-most:])]
