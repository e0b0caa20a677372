"""The GM's list of unseen NPCs."""

from bot.core.dispatch import case_of
from bot.features.unseen import actions
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Message, Page, Select, SelectOption, lines, paginate
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import escape, small


def button(ctx: CampaignContext) -> list[Button]:
    waiting = len(actions.known(ctx))
    return [Button(f"Unseen NPCs ({waiting})", ShowUnseen())] if waiting else []


class ShowUnseen(Page, tag="ShowUnseen"):
    page: int = 0

    def show(self, ctx: CampaignContext) -> Message:
        ctx.require_gm()
        page = paginate(actions.known(ctx), self.page, ShowUnseen)
        if not page.items:
            return Message("No NPC is waiting unseen.")
        picks = [SelectOption(each.id, each.called, each.team) for each in page.items]
        text = lines(
            f"**Unseen** {', '.join(escape(each.called) for each in page.items)}",
            small("Nobody else knows of them. /scene brings you back here."),
            page.footer,
        )
        bring, discard = actions.BringOn(), actions.Discard()
        selects = [Select("Bring on", bring, picks, many=True), Select("Discard", discard, picks, many=True)]
        return Message(text, [*selects, *page.buttons])


@case_of(render_reply)
def reply_with_unseen(action: actions.Prepare | actions.UnseenAction, ctx: CampaignContext) -> Message:
    return ShowUnseen().show(ctx)


@case_of(render_event)
def show_unseen_npcs_changed(event: actions.UnseenNpcsChanged, view: RenderContext) -> str:
    return f"Out of sight, {view.author} {escape(event.verb)} {view.words or 'an NPC'}."
