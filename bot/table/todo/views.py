"""A numbered list, the most pressing first, with a button for each line."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.store.visit import Visit
from bot.table.choices import views as choices
from bot.table.choices.actions import Choose, mine
from bot.table.guides import Chore, guide_to
from bot.ui.headlines import brief
from bot.ui.messages import Button, Message, Page, Style, leaf, lines
from bot.ui.telling import call, reply
from bot.ui.text import clip, escape, small, when
from rules import deadlines
from rules.choices import Choice, Lapse

PAGE = 8
MOST_CAMPAIGNS = 15
NOTHING = "Nothing is waiting on you."


def chores(visit: Visit) -> list[Chore]:
    if visit.member is None or visit.campaign.ended:
        return []
    return sorted([*_choices(visit), *guide_to(visit).chores(visit)], key=_urgency)


def _urgency(chore: Chore) -> tuple[bool, bool, int]:
    return chore.others, chore.by is None, chore.by or 0


def _choices(visit: Visit) -> Iterator[Chore]:
    for choice in visit.all(Choice):
        own = visit.is_gm if choice.owner is None else choice.owner == visit.me.id
        if (own or visit.is_gm) and (choice.owner is None or visit.sees(choice.audience)):
            question = brief(choices.question(visit, choice).text)
            text = question if own else f"{call(visit, choice.owner)} has yet to answer: {question}"
            button = Button("Answer" if own else "Look", OpenChoice(choice.id))
            yield Chore(text, button, deadlines.due(visit, choice, Lapse()), others=not own)


def _section(visit: Visit, shown: Sequence[Chore], first: int) -> tuple[str, list[Button]]:
    rows, buttons = [f"### {escape(visit.campaign.name)}"], []
    for at, chore in enumerate(shown):
        if chore.others and not (at and shown[at - 1].others):
            rows.append("__Waiting on others__")
        rows += [
            f"**{first + at}.** {chore.text}",
            small(f"By {when(chore.by)}" if chore.by else "No deadline"),
        ]
        style = Style.PLAIN if chore.others else Style.MAIN
        label = f"{first + at} · {chore.button.label}"
        buttons.append(Button(label, chore.button.request, style, visit.campaign.id))
    return lines(rows), buttons


def overview(visits: Sequence[Visit]) -> Message:
    """Show the most pressing lines of all these campaigns. One that has more gets a button for the rest."""
    lists = [(visit, found) for visit in visits if (found := chores(visit))]
    lists.sort(key=lambda pair: _urgency(pair[1][0]))
    ranked = sorted((_urgency(each), at) for at, (_, found) in enumerate(lists) for each in found)
    room = [at for _, at in ranked[:PAGE]]
    sections: list[str] = []
    buttons: list[Button] = []
    rest: list[Button] = []
    for at, (visit, found) in enumerate(lists):
        if shown := found[: room.count(at)]:
            text, more = _section(visit, shown, len(buttons) + 1)
            sections.append(text)
            buttons += more
        if len(shown) < len(found):
            label = f"All {len(found)} in {clip(visit.campaign.name, 30)}"
            rest.append(Button(label, ShowTodo(), campaign=visit.campaign.id))
    unlisted = small("Other campaigns are waiting too, less urgently.") * (len(rest) > MOST_CAMPAIGNS)
    return Message(lines(sections, unlisted) or NOTHING, [*buttons, *rest[:MOST_CAMPAIGNS]])


class ShowTodo(Page):
    """One campaign's whole list."""

    page: int = 0

    def show(self, visit: Visit) -> Message:
        if not (found := chores(visit)):
            return Message(f"Nothing is waiting on you in {escape(visit.campaign.name)}.")
        page = leaf(found, self.page, ShowTodo, PAGE)
        text, buttons = _section(visit, page.items, found.index(page.items[0]) + 1)
        return Message(lines(text, page.footer), [*buttons, *page.buttons])


def todo_button(visit: Visit) -> list[Button]:
    waiting = sum(not each.others for each in chores(visit))
    return [Button(f"To do ({waiting})", ShowTodo(), Style.GO)] * bool(waiting)


class ChooseFromList(Choose):
    """The list comes back afterwards."""


@reply.register
def _(action: ChooseFromList, visit: Visit) -> Message:
    rest = ShowTodo().show(visit)
    return replace(rest, text=lines("Done.", rest.text))


class OpenChoice(Page):
    choice: int

    def show(self, visit: Visit) -> Message:
        choice = mine(visit, self.choice)
        by = deadlines.due(visit, choice, Lapse()) or visit.now
        return choices.with_answers(choices.question(visit, choice), choice, by, ChooseFromList)
