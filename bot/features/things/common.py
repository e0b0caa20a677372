"""What saved rolls, tables, handouts and clocks share: who sees one, finding it, and deleting it."""

from collections.abc import Iterable
from typing import TypeVar

from bot.core.dispatch import case_of
from bot.core.requests import Action, Ref
from bot.store.context import CampaignContext
from bot.ui.matching import match
from bot.ui.messages import SelectOption
from bot.ui.options import Autocomplete
from bot.ui.rendering import RenderContext, render_event
from rules.errors import Refusal
from rules.names import fold
from rules.play import Event
from rules.things.records import Thing

T = TypeVar("T", bound=Thing)

# Of one kind, for each author.
MOST = 100


class ThingChanged(Event, tag="ThingChanged"):
    """Someone made, changed or deleted a thing, as `verb` says. The words are its name."""

    verb: str


@case_of(render_event)
def show_thing_changed(event: ThingChanged, view: RenderContext) -> str:
    return f"{view.author} {event.verb} **{view.words or '(erased)'}**."


def is_mine(ctx: CampaignContext, thing: Thing) -> bool:
    return ctx.member is not None and thing.author == ctx.member.id


def visible(ctx: CampaignContext, kind: type[T]) -> list[T]:
    """Return those that the caller may see, with her own first."""
    viewer = ctx.viewer
    seen = (each for each in ctx.all(kind) if viewer.sees(each.audience))
    return sorted(seen, key=lambda each: (each.author not in viewer.keys, fold(each.name)))


def named(things: Iterable[T], name: str) -> T | None:
    return next((each for each in things if fold(each.name) == fold(name)), None)


def find(ctx: CampaignContext, kind: type[T], ref: Ref, what: str) -> T:
    if isinstance(ref, str):
        return match(ref, visible(ctx, kind), what)
    if (found := ctx.find(kind, ref)) is None or not ctx.sees(found.audience):
        raise Refusal(f"That {what} is no longer there.")
    return found


def id_for(ctx: CampaignContext, kind: type[T], replacing: T | None) -> int:
    if replacing:
        return replacing.id
    if sum(is_mine(ctx, each) for each in ctx.all(kind)) >= MOST:
        raise Refusal(f"You can keep up to {MOST} of those. Delete one first.")
    return ctx.new_secret_id()


def announce(ctx: CampaignContext, thing: Thing, verb: str) -> None:
    with ctx.among(thing.audience):
        ctx.emit(ThingChanged(verb), words=thing.name)


def may_delete(ctx: CampaignContext, thing: Thing) -> bool:
    return is_mine(ctx, thing) or ctx.is_gm


def options(things: Iterable[Thing]) -> list[SelectOption]:
    return [SelectOption(each.id, each.name, "" if each.readers is None else "Not public") for each in things]


def names_of(kind: type[Thing]) -> Autocomplete:
    return Autocomplete(lambda ctx, filled: list(dict.fromkeys(each.name for each in visible(ctx, kind))))


class DeleteThing(Action, tag="DeleteThing"):
    thing: int = 0
    picked: tuple[int, ...] = ()

    def run(self, ctx: CampaignContext) -> None:
        id = self.picked[0] if self.picked else self.thing
        kind = next((kind for kind in ctx.kinds(Thing) if ctx.find(kind, id)), Thing)
        thing = find(ctx, kind, id, "one")
        if not may_delete(ctx, thing):
            raise Refusal(f"Only a GM, or whoever made {thing.name}, can delete it.")
        ctx.drop(thing)
        announce(ctx, thing, "deletes")
