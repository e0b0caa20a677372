"""How a scene reads: its status post, its nudges and the panel behind /scene."""

from collections.abc import Iterator

from bot.core.dispatch import case_of
from bot.features.guides import TodoItem
from bot.features.scenes import actions, pacing
from bot.features.unseen import views as unseen
from bot.store.context import CampaignContext
from bot.ui.messages import Button, Form, Message, Page, Select, SelectOption, Style, TextField, lines
from bot.ui.rendering import RenderContext, StatusPost, mention_of, render_event
from bot.ui.text import count, escape, listing, small
from rules import deadlines, names
from rules.references import name_of, player_of
from rules.scenes import StoryScene, exchange_of, open_scenes, posted, scene_in
from rules.state import Record

# Each has a select, which takes a whole row of a message.
MOST_HANDED_OVER = 3


def _status(ctx: CampaignContext, scene: StoryScene) -> str:
    heading = f"## {escape(scene.name)}"
    if scene.closed:
        return lines(heading, "This scene is over.")
    done, awaited = posted(ctx, scene), pacing.awaited(ctx, scene)

    def row(character: Record) -> str:
        name, player = escape(name_of(character)), player_of(character)
        if character in awaited:
            return f"▶ **{name}** {mention_of(ctx, player)}"
        return f"✓ {name} <t:{done[player]}:R>" if player in done else name

    pace = f"A post every {count(scene.hours, 'hour')}. Any message or roll here counts."
    turn = "Everyone has posted, so the GM is next." if done and not awaited else ""
    return lines(heading, map(row, pacing.present(ctx, scene)), turn, small(pace))


def scene_status(ctx: CampaignContext, id: int) -> StatusPost:
    scene = ctx.get(StoryScene, id)
    buttons = [] if scene.closed else [Button("Scene", ShowScene(id))]
    return StatusPost(scene.name, Message(_status(ctx, scene), buttons))


def _stall_controls(ctx: CampaignContext, scene: StoryScene) -> list[Button | Select]:
    """Return the GM's controls for a scene that waits for silent players."""
    silent = pacing.awaited(ctx, scene)
    players = {player_of(each): name_of(each) for each in reversed(pacing.present(ctx, scene))}
    players.pop(None, None)
    for each in silent:
        players.pop(player_of(each), None)
    picks = [SelectOption(id or 0, f"{name}'s player") for id, name in reversed(players.items())]
    offers = [(name_of(each), actions.HandOver(scene.id, each.id)) for each in silent[:MOST_HANDED_OVER]]
    return [
        Button("Move on", actions.MoveOn(scene.id, exchange_of(ctx, scene).number), Style.MAIN),
        *(Button(f"Take over {name}", request) for name, request in offers),
        *(Select(f"Hand {name} to…", request, picks) for name, request in offers),
    ]


class ShowScene(Page, tag="ShowScene"):
    """Show the named scene, or the one played here, or the only one. Otherwise list the open ones."""

    scene: int | None = None
    picked: tuple[int, ...] = ()

    def show(self, ctx: CampaignContext) -> Message:
        id, every = self.picked[0] if self.picked else self.scene, open_scenes(ctx)
        only = every[0] if len(every) == 1 else None
        scene = actions.running(ctx, id) if id else scene_in(ctx, ctx.lane) or only
        for_gm = [Button("New scene", AskScene()), *unseen.button(ctx)] if ctx.is_gm else []
        if scene is None:
            rows = [f"**{escape(each.name)}** waits for {_awaited(ctx, each)}." for each in every]
            choose = Select("Open a scene", ShowScene(), [SelectOption(it.id, it.name) for it in every])
            return Message(lines(rows) or "No scene is open. A GM opens one with /scene.", [choose, *for_gm])
        if not ctx.is_gm:
            return Message(_status(ctx, scene))
        edits = [Button("Cast and pace", AskScene(scene.id)), Button("Close", actions.CloseScene(scene.id))]
        stalled = _stall_controls(ctx, scene) if pacing.awaited(ctx, scene) else []
        return Message(_status(ctx, scene), [*edits, *for_gm, *stalled])


class AskScene(Page, tag="AskScene"):
    scene: int | None = None

    def show(self, ctx: CampaignContext) -> Form:
        ctx.require_gm()
        scene = actions.running(ctx, self.scene) if self.scene else None
        named = ", ".join(map(name_of, pacing.present(ctx, scene))) if scene else ""
        hours = str(scene.hours if scene else actions.USUAL_HOURS)
        fields = [
            TextField("cast", "Cast, with commas (the party, if empty)", named, longest=2000),
            TextField("hours", "Hours between posts", hours, longest=3),
        ]
        if scene:
            return Form(scene.name, actions.ChangeScene(scene.id), fields)
        title = TextField("name", "Title", required=True, longest=names.LONGEST)
        return Form("A new scene", actions.OpenScene(), [title, *fields])


def _awaited(ctx: CampaignContext, scene: StoryScene) -> str:
    return listing([escape(name_of(each)) for each in pacing.awaited(ctx, scene)] or ["the GM"])


def todo_items(ctx: CampaignContext) -> Iterator[TodoItem]:
    for scene in open_scenes(ctx):
        name, look = f"**{escape(scene.name)}**", Button("Scene", ShowScene(scene.id))
        awaited = pacing.awaited(ctx, scene)
        by = None if pacing.waits_for_a_fight(ctx, scene) else deadlines.due(ctx, scene, pacing.Nudge())
        if mine := [escape(name_of(each)) for each in awaited if player_of(each) == ctx.me.id]:
            yield TodoItem(f"Post as {listing(mine)} in {name}.", look, by)
        elif ctx.is_gm and awaited:
            yield TodoItem(f"{name} waits for {_awaited(ctx, scene)}.", look, by, others=True)
        elif ctx.is_gm:
            yield TodoItem(f"Everyone has posted in {name}, so you are next.", look, by)


@case_of(render_event)
def show_scene_opened(event: actions.SceneOpened, view: RenderContext) -> str:
    cast = f"With {view.names(event.cast)}. {view.ping_players_of(event.cast)}"
    return lines(f"**{view.name(event.scene)}**", cast.strip())


@case_of(render_event)
def show_scene_changed(event: actions.SceneChanged, view: RenderContext) -> str:
    return f"The scene goes on with {view.names(event.cast)}, at a post every {count(event.hours, 'hour')}."


@case_of(render_event)
def show_scene_closed(event: actions.SceneClosed, view: RenderContext) -> str:
    sequel = f" The story goes on in **{view.name(event.sequel)}**." if event.sequel else ""
    return f"Here ends **{view.name(event.scene)}**.{sequel}"


@case_of(render_event)
def show_moved_on(event: actions.MovedOn, view: RenderContext) -> str:
    return f"The scene moves on without {view.names(event.without)}." if event.without else "Play moves on."


@case_of(render_event)
def show_posted(event: pacing.Posted, view: RenderContext) -> str:
    return small(f"{view.member(event.member)} posts in a scene.")


@case_of(render_event)
def show_nudged(event: pacing.Nudged, view: RenderContext) -> str:
    scene = f"**{view.name(event.scene)}**"
    if not event.silent:
        return f"{view.ping(None)} Everyone has posted in {scene}, so you are next."
    return f"{view.ping_players_of(event.silent)} {scene} is waiting for {view.names(event.silent)}.".strip()


@case_of(render_event)
def show_stalled(event: pacing.Stalled, view: RenderContext) -> Message:
    scene = view.ctx.find(StoryScene, event.scene) if view.live else None
    text = f"{view.ping(None)} Still no word from {view.names(event.silent)} in **{view.name(event.scene)}**."
    return Message(text, _stall_controls(view.ctx, scene) if scene else ())
