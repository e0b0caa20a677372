"""A recap: one message, with a link on every line that was posted."""

from collections.abc import Mapping
from itertools import groupby

from bot.features.journal.views import ShowLog
from bot.features.recap import news
from bot.features.registry import game_of
from bot.features.todo.views import todo_button
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.messages import MESSAGE_LIMIT, Button, Message, Page, lines
from bot.ui.rendering import status_post_for
from bot.ui.text import count, escape, size, small

MOST_READ = 200
MOST_LINES = 10


class ShowRecap(Page, tag="ShowRecap"):
    """Show the news since one of the caller's entries. `back` is how many of them to skip."""

    back: int = 0

    async def open(self, ctx: CampaignContext, history: History) -> Message:
        member = ctx.member
        last = await history.last_by(member.id, skip=max(0, self.back)) if member else None
        entries = await history.after(ctx.viewer, last.seq if last else 0, size=MOST_READ)
        own = {*member.teams, *game_of(ctx).guide.own(ctx)} if member else set()
        found = await in_thread(news.gather, ctx, reversed(entries), own)
        shown = news.best(found, MOST_LINES)
        posted = await history.links([each.number for each in (*found[:1], *shown) if each.number])
        links = {
            number: f"https://discord.com/channels/{ctx.campaign.guild}/{channel}/{message}"
            for number, (channel, message) in posted.items()
        }
        since = f"Since you {'acted' if self.back else 'last acted'}, <t:{last.at}:R>" if last else "So far"
        while size(text := _text(ctx, since, found, shown, links)) > MESSAGE_LIMIT and len(shown) > 1:
            shown = news.best(shown, len(shown) - 1)
        has_earlier = last is not None and len(entries) < MOST_READ
        earlier = [Button("Further back", ShowRecap(2 * self.back + 1))] if has_earlier else []
        return Message(text, [*todo_button(ctx), *earlier, Button("Full log", ShowLog())])


def _text(
    ctx: CampaignContext, since: str, found: list[news.News], shown: list[news.News], links: Mapping[int, str]
) -> str:
    rows = [f"### {since}", "Nothing has happened." if not found else ""]
    scenes = list(dict.fromkeys([None, *(each.scene for each in shown)]))
    in_scenes = sorted(shown, key=lambda each: scenes.index(each.scene))
    for scene, group in groupby(in_scenes, lambda each: each.scene):
        rows.append(f"**{escape(status_post_for(ctx, scene).title)}**" if scene else "")
        rows += [f"• {each.text}{_source(each.number, links)}" for each in group]
    if left := len(found) - len(shown):
        start = links.get(found[0].number or 0)
        rows.append(
            small(
                f"And {count(left, 'more thing')}, at least."
                + (f" [Read it all](<{start}>)" if start else "")
            )
        )
    return lines(rows)


def _source(number: int | None, links: Mapping[int, str]) -> str:
    if number is None:
        return " (secret)"
    return f" [entry\u00a0{number}](<{links[number]}>)" if number in links else f" (entry {number})"
