"""How briefings, questions and conditions read."""

from bot.ui.messages import Button, Message, Style, lines
from bot.ui.telling import Voice, tell
from bot.ui.text import count, small
from bot.underhive.sector.mail import actions
from bot.underhive.sector.mail.panels import ShowMail, quoted
from rules.underhive.records import Gang
from rules.underhive.sector.assessment import briefings, conditions


@tell.register
def _(event: briefings.BriefingEvent, voice: Voice) -> str | Message:
    gang, words = voice.name(event.gang) if event.gang else "", quoted(voice.told.words)
    match event:
        case briefings.Briefed():
            return lines(f"**Briefing for {gang}**" if gang else "### Briefing", words)
        case briefings.Questioned():
            return lines(
                f"{gang} asks the GM:", words, small(f"{count(event.left, 'question')} left this turn.")
            )
        case briefings.Replied():
            return (
                f"The GM declines a question from {gang}."
                if event.declined
                else lines(f"The GM answers {gang}:", words)
            )
        case briefings.MailCame(for_gm=True):
            return Message(
                f"{voice.call(None)} {gang} has a question.",
                [Button("Read questions", actions.ReadQuestions())],
            )
        case briefings.MailCame():
            boss = found.boss if (found := voice.visit.find(Gang, event.gang)) else None
            text = f"{voice.call(boss)} {voice.author}, as GM, has word for {gang}."
            return Message(text, [Button("Read it", ShowMail(event.gang), Style.MAIN)])


@tell.register
def _(event: conditions.ConditionEvent, voice: Voice) -> str:
    if isinstance(event, conditions.Shaken):
        return f"The ground shakes. Pinned from the start: {voice.names(event.pinned)}."
    omen = conditions.OMENS[event.key]
    where = f"for {voice.name(event.gang)}" if event.gang else "across the sector"
    if event.lifted:
        return f"**{omen.name}** is over {where}."
    return f"**{omen.name}** {where} this turn. {omen.text}"
