"""Taking a test, calling for one, and answering the call."""

from bot.core.requests import Action, SlashOnlyAction
from bot.features.cast import named_or_party
from bot.features.checks import rolling
from bot.features.choices.actions import own_choice
from bot.features.registry import cast_of
from bot.features.rolls.actions import note_for_gm
from bot.store.context import CampaignContext
from bot.ui.notifications import notify_privately
from bot.ui.rendering import is_scene
from rules import calls, choices, deadlines, names
from rules.characteristic_tests import compare
from rules.errors import Refusal, keeping
from rules.play import HOUR, Event
from rules.references import name_of, player_of
from rules.scenes import LARGEST_CAST, scene_in
from rules.state import Record

LONGEST_REASON = 300
MOST_CALLS = 25


class TestCalled(Event, tag="TestCalled"):
    """The GM called for a test. The words are what is to be tested and, on a second line, why."""

    call: int
    characters: tuple[int, ...]
    modifier: int
    by: int
    default: str


def _reason(typed: str) -> str:
    with keeping(typed):
        return names.at_most(LONGEST_REASON, names.tidy(typed), "A reason")


class TakeTest(SlashOnlyAction, tag="TakeTest"):
    """Roll a test, alone or opposed. A plain test of what the GM has called for answers the call."""

    stat: str
    character: str | None = None
    modifier: int = 0
    reason: str = ""
    secret: bool = False
    against: str | None = None
    against_stat: str | None = None
    helped: bool | None = None

    def run(self, ctx: CampaignContext) -> None:
        with ctx.among((ctx.me.id,) if self.secret else None):
            character = cast_of(ctx).playable(ctx, self.character)
            stat, reason = rolling.stat_for(ctx, character, self.stat), _reason(self.reason)
            if self.against:
                self._oppose(ctx, character, stat, reason, self.against)
            elif not self._answer_call(ctx, character, stat):
                rolling.roll(ctx, character, stat, self.modifier, reason, self.helped)
        if self.secret and not ctx.is_gm:
            note_for_gm(ctx, ctx.me.id)

    def _answer_call(self, ctx: CampaignContext, character: Record, stat: str) -> bool:
        for choice in choices.pending(ctx, character, rolling.CalledTest):
            call = calls.call_of(ctx, choice)
            if call and call.stat == stat and choice.audience is None and not self.secret:
                choices.withdraw(ctx, choice)
                calls.close(ctx, call.id)
                rolling.roll(ctx, character, stat, self.modifier or call.modifier, call.reason, self.helped)
                return True
        return False

    def _oppose(self, ctx: CampaignContext, one: Record, stat: str, reason: str, against: str) -> None:
        other = cast_of(ctx).find(ctx, against)
        if other.id == one.id:
            raise Refusal(f"{name_of(one)} needs somebody else to test against.")
        if self.secret and not ctx.viewer.all_seeing:
            raise Refusal("Only a GM who doesn't play can roll an opposed test in secret. Whisper to her.")
        their_stat = cast_of(ctx).opposing(ctx, other, stat, self.against_stat)
        their_stat = rolling.stat_for(ctx, other, their_stat)
        ours = rolling.roll(ctx, one, stat, self.modifier, reason, self.helped)
        # One that nobody asked for would name something on a hidden sheet.
        named = their_stat == stat or bool(self.against_stat) or cast_of(ctx).audience(other) is None
        result = compare(ours, rolling.roll(ctx, other, their_stat, named=named))
        winner, loser = (one, other) if result >= 0 else (other, one)
        ctx.emit(rolling.Opposed(winner.id, loser.id, tied=not result))


class CallTest(SlashOnlyAction, tag="CallTest"):
    """Put a test to players. In a game with a question of its own, they choose what to test."""

    characters: str
    stat: str
    reason: str
    hours: int
    modifier: int = 0
    default: str = rolling.ROLL.key
    secret: bool = False

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        cast, called = cast_of(ctx), self._called(ctx)
        if cast.call_question and (self.modifier or self.secret or self.default != rolling.ROLL.key):
            raise Refusal("In this game a call is public, has no modifier, and is rolled if time runs out.")
        # Each of them must be able to take it.
        stat, *_ = [""] if cast.call_question else [rolling.stat_for(ctx, each, self.stat) for each in called]
        reason = _reason(self.reason or (self.stat if cast.call_question else ""))
        for old in list(ctx.all(calls.Call)):
            calls.close(ctx, old.id)
        id = ctx.new_secret_id() if self.secret else ctx.new_id()
        call = ctx.put(calls.Call(id, stat, reason, self.modifier))
        with ctx.within(ctx.lane if is_scene(ctx.lane) and not self.secret else None):
            for each in called:
                self._ask(ctx, each, call)
            if not cast.call_question and not self.secret:
                ctx.post_only(lambda recorded: False, since=0)
                by = deadlines.clock_origin(ctx) + self.hours * HOUR
                ids = tuple(each.id for each in called)
                ctx.emit(TestCalled(id, ids, self.modifier, by, self.default), words=f"{stat}\n{reason}")
        if self.secret:
            notify_privately(ctx, filter(None, map(player_of, called)), "The GM has called a secret test.")
        ctx.mark_unchanged(ctx.lane)

    def _called(self, ctx: CampaignContext) -> list[Record]:
        """Return the players' characters who are called. In a scene, "all" is its cast."""
        scene = scene_in(ctx, ctx.lane)
        called = named_or_party(ctx, cast_of(ctx), self.characters, among=scene.cast if scene else None)
        if len(called) > LARGEST_CAST:
            raise Refusal(f"One call can be for up to {LARGEST_CAST}, and that is {len(called)}.")
        for each in called:
            if player_of(each) is None:
                raise Refusal(
                    f"{name_of(each)} is an NPC, so there is nobody to call. Roll for her yourself."
                )
            if len(choices.pending(ctx, each, calls.Called)) >= MOST_CALLS:
                raise Refusal(f"{name_of(each)} has {MOST_CALLS} calls to answer already.")
        return called

    def _ask(self, ctx: CampaignContext, character: Record, call: calls.Call) -> None:
        own = cast_of(ctx).call_question
        playing_gm = ctx.me.id if self.secret and not ctx.viewer.all_seeing else None
        test = rolling.CalledTest(character.id, call.id, self.default, self.secret, playing_gm)
        question = own(character.id, call.id) if own else test
        with ctx.among(test.audience(character)):
            question.announce(ctx, call)
            owner, wait = player_of(character), self.hours * HOUR
            choices.ask(
                ctx, character, question, question.options, owner=owner, wait=wait, unseen=self.secret
            )


class AnswerTest(Action, tag="AnswerTest"):
    """Roll for each of the caller's characters that a call waits for."""

    call: int

    def run(self, ctx: CampaignContext) -> None:
        waiting = calls.waiting(ctx, self.call)
        mine = [it for it in waiting if it.owner == ctx.me.id and isinstance(it.question, rolling.CalledTest)]
        if not mine:
            raise Refusal("That call isn't waiting for you: it is for others, or has been settled already.")
        for choice in mine:
            choices.answer(ctx, own_choice(ctx, choice.id), rolling.ROLL.key)
