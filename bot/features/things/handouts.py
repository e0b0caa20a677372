"""/handout"""

from dataclasses import replace

from discord import app_commands

from bot.core.dispatch import case_of
from bot.core.requests import Action, Ref
from bot.delivery.interactions import respond
from bot.features.registry import cast_of
from bot.features.things import common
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
    paginate,
)
from bot.ui.options import Interaction
from bot.ui.rendering import RenderContext, mention_of, render_event, render_reply
from bot.ui.text import count, escape, listing, small
from rules import names
from rules.errors import Refusal, Unchanged, keeping
from rules.play import Event
from rules.references import name_of, player_of
from rules.things.records import Handout

LONGEST = 4000


class HandoutShown(Event, tag="HandoutShown"):
    """A handout was shown. The words are its title, and from the second line its text."""

    in_chronicle = True


class HandoutGiven(Event, tag="HandoutGiven"):
    """A handout was given to some members. The table sees who got it, and not what it is."""

    handout: int
    members: tuple[int, ...]


def _body(title: str, text: str) -> str:
    return lines(f"**{escape(title)}**", (f"> {escape(line)}" for line in text.split("\n")))


@case_of(render_event)
def show_handout_shown(event: HandoutShown, view: RenderContext) -> str:
    title, _, text = view.recorded.words.partition("\n")
    return _body(title or "A handout", text or "(erased)")


@case_of(render_event)
def show_handout_given(event: HandoutGiven, view: RenderContext) -> Message:
    text = f"{view.author} has a handout for {listing(map(view.ping, event.members))}."
    return Message(text, [Button("Read", ShowHandouts(event.handout), Style.MAIN)])


class SaveHandout(Action, tag="SaveHandout"):
    handout: int
    title: str = ""
    text: str = ""

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        with keeping(self.text):
            old = common.find(ctx, Handout, self.handout, "handout") if self.handout else None
            if old and not common.is_mine(ctx, old):
                raise Refusal(f"Only whoever wrote {old.name} can change it.")
            name = names.new_name(self.title, (it.name for it in common.visible(ctx, Handout) if it != old))
            text = "\n".join(map(names.tidy, self.text.splitlines())).strip()
            if not 0 < len(text) <= LONGEST:
                raise Refusal(f"A handout needs 1 to {LONGEST:,} characters, and that has {len(text):,}.")
            id = common.id_for(ctx, Handout, old)
        handout = ctx.put(Handout(id, ctx.me.id, name, old.readers if old else (), text))
        common.announce(ctx, handout, "changes the handout" if old else "writes the handout")


@case_of(render_reply)
def reply_to_save_handout(action: SaveHandout, ctx: CampaignContext) -> Message:
    return ShowHandouts(ctx.events[-1].words).show(ctx)


class GiveHandout(Action, tag="GiveHandout"):
    """Hand it to the players of the characters that were picked, or with none to everyone."""

    handout: int
    picked: tuple[int, ...] = ()

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        handout = common.find(ctx, Handout, self.handout, "handout")
        if handout.readers is None:
            raise Unchanged
        if not self.picked:
            ctx.put(replace(handout, readers=None))
            ctx.emit(HandoutShown(), words=f"{handout.name}\n{handout.text}")
            return
        players = dict.fromkeys(player_of(cast_of(ctx).find(ctx, id)) for id in self.picked)
        if not (new := tuple(each for each in players if each and each not in handout.readers)):
            raise Unchanged
        ctx.put(replace(handout, readers=handout.readers + new))
        ctx.emit(HandoutGiven(handout.id, new))


class AskForHandout(Page, tag="AskForHandout"):
    handout: int = 0

    def show(self, ctx: CampaignContext) -> Form:
        ctx.require_gm()
        old = common.find(ctx, Handout, self.handout, "handout") if self.handout else None
        boxes = [
            TextField("title", "Title", old.name if old else "", required=True, longest=names.LONGEST),
            TextField("text", "Text", old.text if old else "", required=True, longest=LONGEST),
        ]
        return Form("Handout", SaveHandout(self.handout), boxes)


class ShowHandouts(Page, tag="ShowHandouts"):
    handout: Ref = 0
    page: int = 0
    picked: tuple[int, ...] = ()

    def show(self, ctx: CampaignContext) -> Message:
        if ref := self.picked[0] if self.picked else self.handout:
            if isinstance(ref, int) and all(each.id != ref for each in common.visible(ctx, Handout)):
                raise Refusal("That handout is for someone else, or is no longer there.")
            return _panel(ctx, common.find(ctx, Handout, ref, "handout"))
        every = common.visible(ctx, Handout)
        page = paginate(every, self.page, lambda number: ShowHandouts(0, number))
        new = [Button("New handout", AskForHandout(), Style.MAIN)] if ctx.is_gm else []
        select = Select("Read a handout", ShowHandouts(), common.options(page.items))
        return Message(
            lines(f"You have {count(len(every), 'handout')}.", page.footer), [select, *new, *page.buttons]
        )


def _panel(ctx: CampaignContext, handout: Handout) -> Message:
    text = _body(handout.name, handout.text)
    if not ctx.is_gm:
        return Message(text)
    controls: list[Button | Select] = []
    if handout.readers is not None:
        readers = listing(mention_of(ctx, each) for each in handout.readers)
        text = lines(text, small(f"Given to {readers} so far."))
        party = [SelectOption(each.id, name_of(each)) for each in cast_of(ctx).party(ctx)[:SELECT_LIMIT]]
        controls.append(Select("Give to", GiveHandout(handout.id), party, many=True))
        controls.append(Button("Show to all", GiveHandout(handout.id), Style.MAIN))
    if common.is_mine(ctx, handout):
        controls.append(Button("Edit", AskForHandout(handout.id)))
    return Message(text, [*controls, Button("Delete", common.DeleteThing(handout.id), Style.DANGER)])


HandoutName = app_commands.Transform[str, common.names_of(Handout)]


@app_commands.command(description="Read your handouts. A GM can write and give them")
@app_commands.guild_only
@app_commands.describe(name="The one to read")
async def handout(interaction: Interaction, name: HandoutName | None = None) -> None:
    await respond(interaction, ShowHandouts(name or 0))
