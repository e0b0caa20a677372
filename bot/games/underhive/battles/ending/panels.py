"""The private panel in which a player settles her shifts and advances."""

from bot.core.dispatch import case_of
from bot.features.choices.views import question
from bot.games.underhive import lookup, words
from bot.games.underhive.battles.ending import actions
from bot.games.underhive.context import Context
from bot.store.posts import Card
from bot.ui.messages import MOST_ROWS, SELECT_LIMIT, Button, Message, Page, Select, SelectOption, Style, lines
from bot.ui.rendering import render_reply
from bot.ui.text import count, escape, small
from rules.choices import Choice
from rules.underhive import advancement
from rules.underhive.availability import awaits_fate
from rules.underhive.records import Fighter

MOST_SELECTS = MOST_ROWS - 1
MOST_NAMED = 20


def _select(ctx: Context, choice: Choice) -> Select:
    injuries = ctx.catalogue.injuries
    picks = [
        SelectOption(each.key, each.label, injuries[each.key].text if each.key in injuries else "")
        for each in choice.options[:SELECT_LIMIT]
    ]
    prompt = f"{ctx.named(choice.subject)}: {choice.label(choice.default)}"
    return Select(prompt, actions.SettleOne(choice.id), picks)


def _names(fighters: list[Fighter]) -> str:
    return words.some([escape(each.name) for each in fighters], MOST_NAMED)


def _held_up(ctx: Context) -> str:
    """Name the caller's fighters who have an advance due, and can't roll it before their fate is known."""
    due = (each for each in lookup.my_fighters(ctx) if advancement.advances_due(each, ctx.catalogue))
    if not (held := [each for each in due if awaits_fate(ctx, each)]):
        return ""
    return f"Advances for {_names(held)} must wait until the serious injuries are settled. See /todo then."


def _panel(ctx: Context) -> Message:
    waiting, ready = actions.open_questions(ctx), actions.ready_to_advance(ctx)
    if not waiting and not ready:
        return Message(_held_up(ctx) or "You have nothing left to settle.")
    shown, more = waiting[:MOST_SELECTS], len(waiting) - MOST_SELECTS
    due = sum(advancement.advances_due(each, ctx.catalogue) for each in ready)
    text = lines(
        "### Settle up",
        (question(ctx, each).text for each in shown),
        f"{count(more, 'more question')} will follow." if more > 0 else "",
        f"**{count(due, 'advance')}** to roll: {_names(ready)}." if ready else "",
        _held_up(ctx),
        small("Settle all keeps injuries as rolled, and rolls every advance, with the first of any choice."),
    )
    buttons = [Button("Settle all", actions.SettleUp(), Style.GO)]
    if ready:
        buttons.append(Button("Roll advances, and let me choose", actions.SettleUp("advances")))
    return Message(text, [*(_select(ctx, each) for each in shown), *buttons], card=Card())


class ShowSettling(Page, tag="ShowSettling"):
    def show(self, ctx: Context) -> Message:
        return _panel(ctx)


@case_of(render_reply)
def reply_to_settling(action: actions.SettleUp | actions.SettleOne, ctx: Context) -> Message:
    return _panel(ctx)
