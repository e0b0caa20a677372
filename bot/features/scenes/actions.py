"""Opening, changing and closing a scene, and getting past a silent player."""

from dataclasses import replace

from bot.core.requests import Action
from bot.features.cast import named_or_party
from bot.features.registry import cast_of
from bot.features.scenes import pacing
from bot.store.context import CampaignContext
from rules import names, scenes
from rules.audience import Member
from rules.errors import Refusal, StaleButton, Unchanged, keeping, require_fresh
from rules.play import Event
from rules.references import player_of
from rules.scenes import StoryScene

USUAL_HOURS = 24


class SceneOpened(Event, tag="SceneOpened"):
    opens_chapter = True
    in_chronicle = True

    scene: int
    cast: tuple[int, ...]


class SceneChanged(Event, tag="SceneChanged"):
    scene: int
    cast: tuple[int, ...]
    hours: int


class SceneClosed(Event, tag="SceneClosed"):
    scene: int
    sequel: int | None = None


class MovedOn(Event, tag="SceneMovedOn"):
    without: tuple[int, ...]


def _interval(typed: str) -> int:
    if typed.strip().isdecimal() and len(typed) < 9 and 1 <= int(typed) <= scenes.LONGEST_INTERVAL:
        return int(typed)
    raise Refusal(f"Give the hours between posts as a whole number from 1 to {scenes.LONGEST_INTERVAL}.")


def _cast(ctx: CampaignContext, typed: str) -> tuple[int, ...]:
    cast = named_or_party(ctx, cast_of(ctx), typed)
    if len(cast) > scenes.LARGEST_CAST:
        raise Refusal(f"A scene can have a cast of up to {scenes.LARGEST_CAST}, and that is {len(cast)}.")
    return tuple(each.id for each in cast)


def running(ctx: CampaignContext, id: int) -> StoryScene:
    scene = ctx.find(StoryScene, id)
    if scene is None or scene.closed:
        raise Refusal("That scene is over, so nothing changed.")
    return scene


def _close(ctx: CampaignContext, scene: StoryScene, sequel: int | None = None) -> None:
    ctx.put(replace(scene, closed=True))
    with ctx.within(scene.key):
        ctx.emit(SceneClosed(scene.id, sequel))


class OpenScene(Action, tag="OpenScene"):
    """Open a scene. It ends the one in whose place it is opened."""

    name: str = ""
    cast: str = ""
    hours: str = ""

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        before = scenes.scene_in(ctx, ctx.lane)
        with keeping("\n".join(filter(None, (self.name, self.cast)))):
            name, cast = names.new_name(self.name), _cast(ctx, self.cast)
            hours = _interval(self.hours) if self.hours else before.hours if before else USUAL_HOURS
        scene = StoryScene(ctx.new_id(), name, cast, hours, ctx.lane)
        if before:
            _close(ctx, before, scene.id)
        if len(scenes.open_scenes(ctx)) >= scenes.MOST_OPEN:
            raise Refusal(f"A campaign can have up to {scenes.MOST_OPEN} scenes open. Close one with /scene.")
        scene = ctx.put(replace(scene, lane=scene.key) if ctx.campaign.channel else scene)
        with ctx.within(scene.key, new=True):
            ctx.emit(SceneOpened(scene.id, cast))
        pacing.start_clock(ctx, scene)


class ChangeScene(Action, tag="ChangeScene"):
    scene: int
    cast: str = ""
    hours: str = ""

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        old = running(ctx, self.scene)
        with keeping(self.cast):
            hours = _interval(self.hours) if self.hours else old.hours
            new = replace(old, cast=_cast(ctx, self.cast), hours=hours)
        if new == old:
            raise Unchanged
        pacing.start_clock(ctx, ctx.put(new))
        with ctx.within(new.key):
            ctx.emit(SceneChanged(new.id, new.cast, new.hours))


class CloseScene(Action, tag="CloseScene"):
    scene: int

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        _close(ctx, running(ctx, self.scene))


class MoveOn(Action, tag="MoveSceneOn"):
    """Begin the next exchange, without those who were silent in `exchange`."""

    scene: int
    exchange: int

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        scene = running(ctx, self.scene)
        require_fresh(self.exchange, scenes.exchange_of(ctx, scene).number)
        silent = tuple(each.id for each in pacing.awaited(ctx, scene))
        pacing.next_exchange(ctx, scene)
        with ctx.within(scene.key):
            ctx.emit(MovedOn(silent))


class HandOver(Action, tag="HandSilentOver"):
    """Hand a silent player's character to another member, or with none to the GM."""

    scene: int
    character: int
    picked: tuple[int, ...] = ()

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        scene = running(ctx, self.scene)
        character = next((each for each in pacing.awaited(ctx, scene) if each.id == self.character), None)
        if character is None:
            raise StaleButton("for someone who is no longer awaited")
        member = ctx.get(Member, self.picked[0]) if self.picked else None
        if member and (member.erased or member.id == player_of(character)):
            raise StaleButton
        with ctx.within(scene.key):
            cast_of(ctx).hand_over(ctx, character, member)
        pacing.start_clock(ctx, scene)
