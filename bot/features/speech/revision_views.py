"""The panel behind a post's menu: who wrote it, and for its writer, Edit and Retract."""

from bot.core.dispatch import case_of
from bot.features.speech import prose, revising
from bot.store.context import CampaignContext
from bot.store.history import History
from bot.ui.messages import Button, Form, Message, Page, Style, TextField, lines
from bot.ui.rendering import RenderContext, mention_of, render_event, render_reply
from bot.ui.text import small
from rules.errors import Refusal


class AboutSpeech(Page, tag="AboutSpeech"):
    message: revising.MessageId
    own: bool = False

    async def open(self, ctx: CampaignContext, history: History) -> Message:
        posted = await (revising.own_speech if self.own else revising.any_speech)(ctx, history, self.message)
        entry = posted.entry
        about = f"{mention_of(ctx, entry.member)} wrote that, <t:{entry.at}:R>. It is entry {posted.number}."
        if not posted.is_by_caller(ctx) or not posted.prose:
            return Message(about)
        retract = revising.RetractSpeech(self.message)
        if posted.event.written_at:
            return Message(about, [Button("Take out of the chronicle", retract, Style.DANGER)])
        dice = " Its dice stay, whatever you do." if posted.event.dice else ""
        return Message(
            lines(about, small(f"Retracting removes its words for good, from the log too.{dice}")),
            [Button("Edit", AskForEdit(self.message), Style.MAIN), Button("Retract", retract, Style.DANGER)],
        )


class AskForEdit(Page, tag="AskForEdit"):
    message: revising.MessageId

    async def open(self, ctx: CampaignContext, history: History) -> Form:
        posted = await revising.own_speech(ctx, history, self.message)
        if posted.event.written_at:
            raise Refusal("Edit the message itself, then add it to the chronicle again.")
        said = prose.to_discord(ctx, posted.prose)
        box = TextField("words", "What is said or done", said, required=True, longest=prose.LONGEST)
        return Form(f"Edit entry {posted.number}", revising.EditSpeech(self.message), [box])


@case_of(render_event)
def show_speech_revised(event: revising.SpeechRevised, view: RenderContext) -> str:
    return f"{view.author} {'retracts' if event.retracted else 'edits'} the words of entry {event.number}."


@case_of(render_reply)
def reply_to_edit(action: revising.EditSpeech, ctx: CampaignContext) -> Message:
    return Message("Edited.")


@case_of(render_reply)
def reply_to_retract(action: revising.RetractSpeech, ctx: CampaignContext) -> Message:
    return Message("Retracted.")


@case_of(render_reply)
def reply_to_keep(action: revising.KeepMessage, ctx: CampaignContext) -> Message:
    return Message("It is in the chronicle and the log now, which everyone in the campaign can read.")
