"""A numbered list, the most pressing first, with a button for each line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.core.dispatch import case_of
from bot.features.choices import views as choices
from bot.features.choices.actions import Choose, own_choice
from bot.features.guides import TodoItem
from bot.features.registry import game_of
from bot.features.rolls import secret_rolls
from bot.features.scenes import views as scenes
from bot.features.whispers import views as whispers
from bot.store.context import CampaignContext
from bot.ui.headlines import brief
from bot.ui.messages import Button, Message, Page, Style, lines, paginate
from bot.ui.rendering import mention_of, render_reply
from bot.ui.text import clip, escape, small, when
from rules import deadlines
from rules.choices import Choice, Lapse

PAGE = 8
MOST_CAMPAIGNS = 15
NOTHING = "Nothing is waiting on you."


def todo_items(ctx: CampaignContext) -> list[TodoItem]:
    if ctx.member is None or ctx.campaign.ended:
        return []
    sources = whispers.todo_items, _choices, scenes.todo_items, secret_rolls.todo_items
    shared = (item for source in sources for item in source(ctx))
    return sorted([*shared, *game_of(ctx).guide.todo_items(ctx)], key=_urgency)


def _urgency(item: TodoItem) -> tuple[bool, bool, int]:
    return item.others, item.by is None, item.by or 0


def _choices(ctx: CampaignContext) -> Iterator[TodoItem]:
    for choice in ctx.all(Choice):
        own = ctx.is_gm if choice.owner is None else choice.owner == ctx.me.id
        if (own or ctx.is_gm) and (choice.owner is None or ctx.sees(choice.audience)):
            question = brief(choices.question(ctx, choice).text)
            text = question if own else f"{mention_of(ctx, choice.owner)} has yet to answer: {question}"
            button = Button("Answer" if own else "Look", OpenChoice(choice.id))
            yield TodoItem(text, button, deadlines.due(ctx, choice, Lapse()), others=not own)


def _section(ctx: CampaignContext, shown: Sequence[TodoItem], first: int) -> tuple[str, list[Button]]:
    rows, buttons = [f"### {escape(ctx.campaign.name)}"], []
    for at, item in enumerate(shown):
        if item.others and not (at and shown[at - 1].others):
            rows.append("__Waiting on others__")
        rows.append(f"**{first + at}.** {item.text}")
        if item.by:
            rows.append(small(f"By {when(item.by)}"))
        style = Style.PLAIN if item.others else Style.MAIN
        label = f"{first + at} · {item.button.label}"
        buttons.append(Button(label, item.button.request, style, ctx.campaign.id))
    return lines(rows), buttons


def overview(contexts: Sequence[CampaignContext]) -> Message:
    """Show the most pressing lines of all these campaigns. One that has more gets a button for the rest."""
    lists = [(ctx, found) for ctx in contexts if (found := todo_items(ctx))]
    lists.sort(key=lambda pair: _urgency(pair[1][0]))
    ranked = sorted((_urgency(each), at) for at, (_, found) in enumerate(lists) for each in found)
    room = [at for _, at in ranked[:PAGE]]
    sections: list[str] = []
    buttons: list[Button] = []
    rest: list[Button] = []
    for at, (ctx, found) in enumerate(lists):
        if shown := found[: room.count(at)]:
            text, more = _section(ctx, shown, len(buttons) + 1)
            sections.append(text)
            buttons += more
        if len(shown) < len(found):
            label = f"All {len(found)} in {clip(ctx.campaign.name, 30)}"
            rest.append(Button(label, ShowTodo(), campaign=ctx.campaign.id))
    unlisted = small("Other campaigns are waiting too, less urgently.") if len(rest) > MOST_CAMPAIGNS else ""
    return Message(lines(sections, unlisted) or NOTHING, [*buttons, *rest[:MOST_CAMPAIGNS]])


class ShowTodo(Page, tag="ShowTodo"):
    """One campaign's whole list."""

    page: int = 0

    def show(self, ctx: CampaignContext) -> Message:
        if not (found := todo_items(ctx)):
            return Message(f"Nothing is waiting on you in {escape(ctx.campaign.name)}.")
        page = paginate(found, self.page, ShowTodo, PAGE)
        text, buttons = _section(ctx, page.items, found.index(page.items[0]) + 1)
        return Message(lines(text, page.footer), [*buttons, *page.buttons])


def todo_button(ctx: CampaignContext) -> list[Button]:
    waiting = sum(not each.others for each in todo_items(ctx))
    return [Button(f"To do ({waiting})", ShowTodo(), Style.GO)] if waiting else []


class ChooseFromList(Choose, tag="ChooseFromList"):
    """Answer a choice from the to-do list, and show the list again."""


@case_of(render_reply)
def reply_to_choose_from_list(action: ChooseFromList, ctx: CampaignContext) -> Message:
    rest = ShowTodo().show(ctx)
    return replace(rest, text=lines("Done.", rest.text))


class OpenChoice(Page, tag="OpenChoice"):
    choice: int

    def show(self, ctx: CampaignContext) -> Message:
        choice = own_choice(ctx, self.choice)
        by = deadlines.due(ctx, choice, Lapse()) or ctx.now
        return choices.with_answers(choices.question(ctx, choice), choice, by, ChooseFromList)
