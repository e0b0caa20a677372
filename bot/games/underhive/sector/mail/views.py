"""How briefings, questions and conditions read."""

from bot.core.dispatch import case_of
from bot.games.underhive.context import View
from bot.games.underhive.sector.mail import actions
from bot.games.underhive.sector.mail.panels import ShowMail
from bot.ui.messages import Button, Message, Style, lines
from bot.ui.rendering import render_event
from bot.ui.text import count, quote, small
from rules.underhive.records import Gang
from rules.underhive.sector.assessment import briefings, conditions
from rules.underhive.sector.bot_records import is_bot


@case_of(render_event)
def show_briefing_event(event: briefings.BriefingEvent, view: View) -> str | Message:
    gang, words = view.name(event.gang) if event.gang else "", quote(view.words)
    match event:
        case briefings.Briefed():
            return lines(f"**Briefing for {gang}**" if gang else "### Briefing", words)
        case briefings.Questioned():
            left = small(f"{count(event.left, 'question')} left this turn.")
            return lines(f"{gang} asks the GM:", words, left)
        case briefings.Replied():
            if event.declined:
                return f"The GM declines a question from {gang}."
            return lines(f"The GM answers {gang}:", words)
        case briefings.MailCame(for_gm=True):
            read = Button("Read questions", actions.ReadQuestions())
            return Message(f"{view.ping(None)} {gang} has a question.", [read])
        case briefings.MailCame() if event.gang and is_bot(view.ctx, event.gang):
            return f"The GM has word for {gang}."
        case briefings.MailCame():
            boss = found.boss if (found := view.ctx.find(Gang, event.gang)) else None
            text = f"{view.ping(boss)} The GM has word for {gang}."
            return Message(text, [Button("Read it", ShowMail(event.gang), Style.MAIN)])


@case_of(render_event)
def show_condition_event(event: conditions.ConditionEvent, view: View) -> str:
    if isinstance(event, conditions.Shaken):
        # A row for each die would not say whose it was. The log has them.
        view.dice_shown = view.live
        return f"The ground shakes. Pinned from the start: {view.names(event.pinned)}."
    condition = conditions.KINDS[event.key]
    where = f"for {view.name(event.gang)}" if event.gang else "across the sector"
    if event.lifted:
        return f"**{condition.name}** is over {where}."
    return f"**{condition.name}** {where} this turn. {condition.text}"
