"""Scenes of a story: who is in one, and whose post it waits for.

A scene goes in exchanges. Each player in the cast posts once, and the GM's next post begins another.
Who has posted is no part of the game, so none of it is undone.
"""

from typing import Annotated

from rules.bounds import Count, Moment
from rules.references import Id, Name, Owner, SafeText, between
from rules.state import Record, State

MOST_OPEN = 25
LARGEST_CAST = 25
LONGEST_INTERVAL = 720


class StoryScene(Record, tag="StoryScene"):
    """A scene of story play. `lane` is its own thread or, where the bot opens none, the one it began in."""

    name: Name
    cast: tuple[Id, ...]
    hours: Annotated[int, between(1, LONGEST_INTERVAL)]
    lane: SafeText
    closed: bool = False

    @property
    def key(self) -> str:
        return f"scene:{self.id}"

    @property
    def live_scene(self) -> str | None:
        return None if self.closed else self.key


class Exchange(Record, tag="SceneExchange"):
    """The exchange that a scene has come to."""

    undoable = False
    parent_field = "scene"

    scene: Id
    number: Count = 0


class LastPost(Record, tag="ScenePost"):
    """When a player first posted in the latest exchange that she took part in."""

    undoable = False
    parent_field = "scene"

    scene: Id
    member: Owner
    exchange: Count
    at: Moment


def open_scenes(state: State) -> list[StoryScene]:
    return [each for each in state.all(StoryScene) if not each.closed]


def scene_in(state: State, lane: str) -> StoryScene | None:
    return next((each for each in open_scenes(state) if each.lane == lane), None)


def exchange_of(state: State, scene: StoryScene) -> Exchange:
    return state.first_under(Exchange, scene.id) or Exchange(0, scene.id)


def posted(state: State, scene: StoryScene) -> dict[int, int]:
    """Return when each member posted, of those who have in this exchange."""
    number = exchange_of(state, scene).number
    return {each.member: each.at for each in state.under(LastPost, scene.id) if each.exchange == number}
