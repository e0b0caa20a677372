"""Rolling a test in any game, without showing numbers that are hidden."""

from dataclasses import replace
from typing import Any

from bot.features.registry import cast_of
from bot.features.rolls.actions import note_for_gm
from bot.features.scenes.pacing import present
from bot.store.context import CampaignContext
from rules import calls, choices
from rules.audience import Audience
from rules.characteristic_tests import Outcome
from rules.errors import Refusal
from rules.play import Event, Play
from rules.references import MemberId, SafeText, name_of, player_of
from rules.scenes import scene_in
from rules.state import Record

ROLL, FAIL = choices.Option("roll", "Roll"), choices.Option("fail", "Fail")


class Tested(Event, tag="StatTested"):
    """A character took a test. The words are what was tested and, on a second line, why."""

    character: int
    outcome: Outcome
    modifier: int = 0


class Missed(Event, tag="TestMissed"):
    """A call ran out of time."""

    character: int


class Opposed(Event, tag="TestOpposed"):
    winner: int
    loser: int
    tied: bool = False


def stat_for(ctx: CampaignContext, character: Record, typed: str) -> str:
    """Return what she is to test, or say why she can't."""
    cast = cast_of(ctx)
    if incapacity := cast.incapacity(character):
        raise Refusal(f"{name_of(character)} is {incapacity}, and takes no tests.")
    return cast.test_named(ctx, character, typed)


def _near(ctx: CampaignContext, character: Record, helped: bool | None) -> list[Record]:
    """Return who could help her. Unless the player says, they are those who share her scene."""
    if helped is not None:
        return list(cast_of(ctx).everyone(ctx)) if helped else []
    scene = scene_in(ctx, ctx.scene or ctx.lane) or scene_in(ctx, ctx.lane)
    return present(ctx, scene) if scene and character.id in scene.cast else []


def roll(
    ctx: CampaignContext,
    character: Record,
    stat: str,
    modifier: int = 0,
    reason: str = "",
    helped: bool | None = None,
    *,
    named: bool = True,
) -> Outcome:
    """Roll a test. If her numbers are hidden, so are the dice, and others are told only the result.

    Unless it is `named`, they are not told what she tested either.
    """
    cast, words = cast_of(ctx), f"{stat}\n{reason}"
    readers = cast.audience(character)
    hidden = readers is not None and (ctx.audience is None or not ctx.sees(readers))
    with ctx.among(readers if hidden else None):
        outcome = cast.roll_test(ctx, character, stat, modifier, _near(ctx, character, helped))
        ctx.emit(Tested(character.id, outcome, modifier), words=words)
    if hidden:
        ctx.emit(Tested(character.id, replace(outcome, margin=0), modifier), words=words if named else "")
    return outcome


class CalledTest(calls.Called, tag="CalledTest"):
    """Asks a player to take a called test. `default` is the key of what happens if she says nothing.

    `playing_gm` called it in secret, and would not otherwise be shown the result.
    """

    default: SafeText = ROLL.key
    secret: bool = False
    playing_gm: MemberId | None = None

    def audience(self, character: Record) -> Audience:
        return tuple(filter(None, [player_of(character), self.playing_gm])) if self.secret else None

    @property
    def options(self) -> list[choices.Option]:
        return [ROLL] if self.default == ROLL.key else [FAIL, ROLL]

    def settle(self, play: Play[Any], answer: str) -> None:
        assert isinstance(play, CampaignContext)
        call, character, cast = play.find(calls.Call, self.call), play.record(self.sheet), cast_of(play)
        calls.close(play, self.call)
        if call is None or character is None:
            return
        if play.events and isinstance(play.events[-1].event, choices.Lapsed):
            play.replace_event(-1, replace(play.events[-1], event=Missed(self.sheet)))
        with play.among(self.audience(character)):
            if (
                answer == ROLL.key
                and not cast.incapacity(character)
                and call.stat in cast.tests(play, character)
            ):
                roll(play, character, call.stat, call.modifier, call.reason)
            else:
                play.emit(Tested(self.sheet, Outcome(False, 0)), words=f"{call.stat}\n{call.reason}")
        if self.secret and (player := player_of(character)):
            note_for_gm(play, player, self.playing_gm)
