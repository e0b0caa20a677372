"""A recap: one message that leads with the reader's own news, with a link on every line that was posted."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from bot.features.exports.actions import CampaignExported
from bot.features.journal.views import ShowLog
from bot.features.recap.gathering import Line, best, gather
from bot.features.registry import game_of
from bot.features.reminders import NotificationsChosen
from bot.features.rolls.secret_rolls import SecretRollsRead
from bot.features.speech.actions import PortraitChanged
from bot.features.todo.views import todo_button
from bot.runtime.threads import in_thread
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.messages import MESSAGE_LIMIT, Button, Message, Page, lines
from bot.ui.rendering import status_post_for
from bot.ui.text import count, escape, size, small

MOST_READ = 200
MOST_LINES = 12
HOUSEKEEPING = (NotificationsChosen, PortraitChanged, CampaignExported, SecretRollsRead)


class ShowRecap(Page, tag="ShowRecap"):
    """Show the news since one of the caller's entries. `back` is how many of them to skip."""

    back: int = 0

    async def open(self, ctx: CampaignContext, history: History) -> Message:
        member, ignoring = ctx.member, (*HOUSEKEEPING, *game_of(ctx).guide.housekeeping)
        last = await history.last_by(member.id, skip=max(0, self.back), ignoring=ignoring) if member else None
        entries = await history.after(ctx.viewer, last.seq if last else 0, size=MOST_READ)
        found = await in_thread(gather, ctx, entries[::-1])
        shown = best(found, MOST_LINES)
        first = next((each.number for each in found if each.number), 0)
        posted = await history.links([first, *(each.number for each in shown if each.number)])
        links = {
            number: f"https://discord.com/channels/{ctx.campaign.guild}/{channel}/{message}"
            for number, (channel, message) in posted.items()
        }
        since = f"Since you {'acted' if self.back else 'last acted'}, <t:{last.at}:R>" if last else "So far"
        read_all = len(entries) < MOST_READ

        def text() -> str:
            return lines(
                f"### {since}",
                _sections(ctx, shown, links) if found else "No news.",
                _left_out(len(found) - len(shown), links.get(first)),
                None if read_all else small(f"This covers only the latest {MOST_READ} entries."),
            )

        while size(text()) > MESSAGE_LIMIT and len(shown) > 1:
            shown = best(shown, len(shown) - 1)
        earlier = [Button("Further back", ShowRecap(2 * self.back + 1))] if last and read_all else []
        return Message(text(), [*todo_button(ctx), *earlier, Button("Full log", ShowLog())])


def _sections(ctx: CampaignContext, shown: Sequence[Line], links: Mapping[int, str]) -> Iterator[str]:
    mine, rest = [each for each in shown if each.mine], [each for each in shown if not each.mine]
    if mine:
        yield "**Your news**"
        yield from (_row(each, links) for each in mine)
    if mine and rest:
        yield "**Other news**"
    for at, (scene, group) in enumerate(groupby(rest, lambda each: each.scene)):
        if scene or at:
            yield small(escape(status_post_for(ctx, scene).title if scene else ctx.campaign.name))
        yield from (_row(each, links) for each in group)


def _row(line: Line, links: Mapping[int, str]) -> str:
    if line.number in links:
        return f"• {line.text} [entry\u00a0{line.number}](<{links[line.number or 0]}>)"
    if line.number:
        return f"• {line.text} (entry {line.number})"
    return f"• {line.text} (secret)" if line.secret else f"• {line.text}"


def _left_out(left: int, start: str | None) -> str | None:
    if not left:
        return None
    more = f"And {count(left, 'more thing')}."
    return small(f"{more} [Read it all](<{start}>)" if start else more)
