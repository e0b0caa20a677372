"""Keeping a scene moving: noting who posts, nudging the silent once, and then telling the GM."""

from dataclasses import replace
from typing import Any

from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from bot.ui.finishing import after_action
from rules import deadlines
from rules.audience import Member
from rules.play import HOUR, Event, Play
from rules.references import player_of
from rules.scenes import LastPost, StoryScene, exchange_of, posted, scene_in
from rules.state import Record


class Posted(Event, tag="PostedInScene"):
    """An ordinary message was posted. Nothing of what it says is known."""

    member: int


class Nudged(Event, tag="SceneNudged"):
    """A scene reminded its `silent` characters to post or, with none, told the GM that it is her turn."""

    scene: int
    silent: tuple[int, ...]


class Stalled(Event, tag="SceneStalled"):
    scene: int
    exchange: int
    silent: tuple[int, ...]


def present(ctx: CampaignContext, scene: StoryScene) -> list[Record]:
    """Return those of the cast who are still in the story."""
    cast = cast_of(ctx)
    return [each for each in map(ctx.record, scene.cast) if each and cast.is_in_story(each)]


def awaited(ctx: CampaignContext, scene: StoryScene) -> list[Record]:
    """Return the characters who can act, and whose players have yet to post in this exchange."""
    done = posted(ctx, scene)
    able = (each for each in present(ctx, scene) if not cast_of(ctx).incapacity(each))
    players = ((each, ctx.find(Member, player_of(each))) for each in able)
    return [each for each, it in players if it and not (it.erased or it.bot or it.id in done)]


def waits_for_a_fight(ctx: CampaignContext, scene: StoryScene) -> bool:
    return any(map(cast_of(ctx).is_fighting, present(ctx, scene)))


def start_clock(ctx: CampaignContext, scene: StoryScene) -> None:
    deadlines.cancel(ctx, scene)
    with ctx.within(scene.key):
        deadlines.schedule(ctx, scene, Nudge(), scene.hours * HOUR)


def next_exchange(ctx: CampaignContext, scene: StoryScene) -> None:
    old = exchange_of(ctx, scene)
    ctx.put(replace(old, id=old.id or ctx.new_id(), number=old.number + 1))
    start_clock(ctx, scene)


def note_post(ctx: CampaignContext, scene: StoryScene, member: Member) -> bool:
    """Count a member's post, and return whether the scene was waiting for it."""
    waiting = set(map(player_of, awaited(ctx, scene)))
    if member.id in waiting:
        old = next((each.id for each in ctx.under(LastPost, scene.id) if each.member == member.id), None)
        ctx.put(LastPost(old or ctx.new_id(), scene.id, member.id, exchange_of(ctx, scene).number, ctx.now))
        ctx.mark_changed(scene.key)
        if len(waiting) == 1:
            start_clock(ctx, scene)
        return True
    if member.gm and not waiting and posted(ctx, scene):
        next_exchange(ctx, scene)
        return True
    return False


@after_action
def note_action(ctx: CampaignContext) -> None:
    """Set an action's public events in the scene where it was made, and count it as its author's post."""
    if (scene := scene_in(ctx, ctx.lane)) is None:
        return
    for at, recorded in enumerate(ctx.events):
        if recorded.audience is None and recorded.scene is None:
            ctx.replace_event(at, replace(recorded, scene=scene.key))
    if any(each.audience is None and each.scene == scene.key for each in ctx.events):
        note_post(ctx, scene, ctx.me)


def note_message(ctx: CampaignContext, user: int) -> bool:
    """Count an ordinary message, and return whether a scene is open where it was posted."""
    scene = None if ctx.campaign.ended else scene_in(ctx, ctx.lane)
    member = ctx.first_under(Member, user)
    if scene and member and note_post(ctx, scene, member):
        with ctx.privately():
            ctx.emit(Posted(member.id))
    return scene is not None


class _SceneAlarm(deadlines.Alarm, tag="SceneAlarm"):
    reminds = True
    undoable = False

    def fire(self, play: Play[Any], subject: int) -> None:
        """Notify whoever the scene waits for or, while any of its cast fights, wait another interval."""
        assert isinstance(play, CampaignContext)
        scene = play.find(StoryScene, subject)
        if scene is None or scene.closed:
            return
        if waits_for_a_fight(play, scene):
            start_clock(play, scene)
        else:
            self.notify(play, scene, tuple(each.id for each in awaited(play, scene)))

    def notify(self, ctx: CampaignContext, scene: StoryScene, silent: tuple[int, ...]) -> None:
        raise NotImplementedError


class Nudge(_SceneAlarm, tag="SceneNudge"):
    def notify(self, ctx: CampaignContext, scene: StoryScene, silent: tuple[int, ...]) -> None:
        ctx.emit(Nudged(scene.id, silent))
        if silent:
            deadlines.schedule(ctx, scene, TellGm(), scene.hours * HOUR // 2)


class TellGm(_SceneAlarm, tag="SceneTellGm"):
    def notify(self, ctx: CampaignContext, scene: StoryScene, silent: tuple[int, ...]) -> None:
        if silent:
            ctx.emit(Stalled(scene.id, exchange_of(ctx, scene).number, silent))
