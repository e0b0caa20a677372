"""How the GM's rulings read."""

from itertools import starmap

from bot.core.dispatch import case_of
from bot.games.underhive import lookup
from bot.games.underhive.context import Context, View
from bot.games.underhive.gangs.roster import gang_sheet
from bot.games.underhive.rulings import actions, facts, masking
from bot.games.underhive.sector.orders.panels import orders_text
from bot.ui.messages import Message, lines
from bot.ui.rendering import render_event, render_reply
from bot.ui.text import ending, escape
from rules.underhive.records import Fighter, Gang, settings
from rules.underhive.sector.records import current_turn
from rules.underhive.trading import gang_of


@case_of(render_event)
def show_ruled(event: actions.Ruled, view: View) -> str:
    name = view.name_before(event.subject)
    if event.fact == facts.NAME.name:
        new = view.name(event.subject)
        ruling = f"{view.author} renames **{name}**" + ("." if new == name else f" to **{new}**.")
    else:
        ruling = f"{view.author} rules on **{name}**. {escape(event.fact)}: {_value(event, view)}"
    return lines(ruling, view.words and f"> {view.words}")


def _value(event: actions.Ruled, view: View) -> str:
    ctx = view.ctx
    subject = ctx.find(Fighter, event.subject) or ctx.find(Gang, event.subject)
    insider = lookup.is_insider(ctx, gang_of(subject)) if subject else ctx.viewer.all_seeing
    shown = event.value and (insider or not masking.is_secret(ctx, subject, event.fact, event.value))
    if shown:
        return escape(event.value)
    if not event.value and masking.readers(ctx, subject, event.fact):
        return "told only to her player"
    return "kept hidden" if isinstance(subject, Fighter) and not subject.player else "told only to the gang"


@case_of(render_event)
def show_gm_event(
    event: actions.RuledInSecret | actions.Awarded | actions.SettingsChanged | actions.Peeked, view: View
) -> str:
    match event:
        case actions.RuledInSecret():
            ruling = f"{escape(event.fact)}: {escape(event.value)}"
            return f"In secret, for **{view.name(event.subject)}**. {ruling}"
        case actions.Awarded():
            return f"{view.author} rules on experience{ending(view.words)}"
        case actions.SettingsChanged():
            return lines(f"{view.author} changes the settings.", starmap(_setting, event.changes.items()))
        case actions.Peeked():
            return f"{view.author}, as GM, looks at the secrets of **{view.name(event.gang)}**."


@case_of(render_reply)
def reply_to_change_settings(action: actions.ChangeSettings, ctx: Context) -> Message | None:
    now = settings(ctx)
    return None if ctx.events else Message(lines(_setting(name, getattr(now, name)) for name in vars(action)))


@case_of(render_reply)
def reply_to_peek(action: actions.Peek, ctx: Context) -> Message:
    gang = lookup.gang(ctx, action.gang)
    orders = lines("### Orders", orders_text(ctx, gang)) if current_turn(ctx) else ""
    return Message(lines(gang_sheet(ctx, gang, secrets=True).text, orders))


def _setting(name: str, value: object) -> str:
    if name == "turn_days":
        return f"**Length of a turn** {value} {'day' if value == 1 else 'days'}"
    if name == "turns":
        return f"**Turns in a season** {value or 'no limit'}"
    return f"**{name.replace('_', ' ').capitalize()}** {value}"
