"""The Join post, the panels behind it, and how a death reads."""

from dataclasses import replace

from bot.core.dispatch import case_of
from bot.features.help.views import ShowHelp
from bot.features.registry import cast_of
from bot.features.story import actions
from bot.store.context import CampaignContext
from bot.ui.messages import (
    SELECT_LIMIT,
    Button,
    Form,
    Message,
    Page,
    Select,
    SelectOption,
    Style,
    TextField,
    lines,
)
from bot.ui.rendering import RenderContext, render_event, render_reply
from bot.ui.text import escape, listing, small
from rules import names
from rules.audience import Member
from rules.deaths import CharacterDied
from rules.errors import StaleButton

FIRST_POST = "Now post with `/say`. Dice go in the text, like `[[2d6]]`, and `/portrait` sets your picture."


def _names(ctx: CampaignContext, characters: list[int]) -> str:
    return listing(ctx.named(id) or "" for id in characters[:5])


def _name_form(option: str = "") -> Form:
    box = TextField("name", "Name", required=True, longest=names.LONGEST)
    return Form("Your character", actions.JoinStory(option), [box])


class AskToJoin(Page, tag="AskToJoin"):
    """Asks for the game's one choice, if it has one, and then for a name."""

    picked: tuple[str, ...] = ()

    def show(self, ctx: CampaignContext) -> Message | Form:
        options, what = cast_of(ctx).join_options(ctx)[:SELECT_LIMIT], cast_of(ctx).join_option_name
        if not options:
            return _name_form()
        if self.picked:
            if all(each.value != self.picked[0] for each in options):
                raise StaleButton(remedy="Press Join again.")
            return _name_form(self.picked[0])
        own = actions.characters_of(ctx, ctx.member)
        already = f"You play {escape(_names(ctx, own))} already, and this makes another." if own else ""
        return Message(
            lines(f"Choose your {what}, then a name. All else can wait.", already),
            [Select(f"Your {what}", AskToJoin(), options)],
        )


class AskToLeave(Page, tag="AskToLeave"):
    def show(self, ctx: CampaignContext) -> Message:
        actions.require_player(ctx)
        others = (each for each in ctx.all(Member) if each.id != ctx.me.id and not each.erased)
        heirs = [
            SelectOption(each.id, f"The player of {_names(ctx, theirs)}")
            for each in others
            if (theirs := actions.characters_of(ctx, each))
        ]
        own = escape(_names(ctx, actions.characters_of(ctx, ctx.member)))
        picks = [SelectOption(0, "The GM"), *heirs][:SELECT_LIMIT]
        return Message(
            f"Who takes over {own}? You can join again whenever you like.",
            [Select("Leave, and hand over to", actions.LeaveStory(), picks)],
        )


class AskForEpitaph(Page, tag="AskForEpitaph"):
    character: int

    def show(self, ctx: CampaignContext) -> Form:
        actions.require_may_write_epitaph(ctx, self.character)
        box = TextField("words", "The epitaph", required=True, longest=actions.LONGEST_EPITAPH)
        return Form(f"Here lies {ctx.named(self.character)}", actions.WriteEpitaph(self.character), [box])


def join_button(label: str = "Join") -> Button:
    return Button(label, AskToJoin(), Style.MAIN)


@case_of(render_event)
def show_story_began(event: actions.StoryBegan, view: RenderContext) -> Message:
    text = lines(
        "**Players:** press Join to make a character, today or any day.",
        "**GM:** set the scene with `/narrate`, and speak as anyone with `/say`.",
    )
    return Message(text, [join_button(), Button("Leave", AskToLeave()), Button("Help", ShowHelp())])


@case_of(render_event)
def show_left_story(event: actions.LeftStory, view: RenderContext) -> str:
    return f"{view.author} leaves the story, and {view.ping(event.heir)} takes over."


@case_of(render_event)
def show_character_died(event: CharacterDied, view: RenderContext) -> str | Message:
    heading = f"**{view.name(event.character)}**'s story ends here."
    if not view.live:
        return heading
    return Message(
        lines(heading, f"{view.ping(event.player)} Write an epitaph, and come back as someone new."),
        [Button("Write the epitaph", AskForEpitaph(event.character)), join_button("New character")],
        opens=True,
    )


@case_of(render_event)
def show_epitaph(event: actions.EpitaphWritten, view: RenderContext) -> str:
    return lines(f"Here lies **{view.name(event.character)}**.", f"> {view.words}" if view.words else "")


@case_of(render_reply)
def reply_to_join(action: actions.JoinStory, ctx: CampaignContext) -> Message:
    panel = render_reply(action.creation(ctx), ctx)
    return replace(panel, text=lines(panel.text, small(FIRST_POST))) if panel else Message(FIRST_POST)
