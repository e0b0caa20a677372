"""Starting a story, and the players who come and go."""

from bot.core.requests import Action
from bot.features.campaigns.actions import BeginCampaign
from bot.features.registry import cast_of
from bot.store.context import CampaignContext
from rules import names
from rules.audience import Member
from rules.errors import Refusal, keeping
from rules.play import Event
from rules.references import player_of

LONGEST_EPITAPH = 300


class StoryBegan(Event, tag="StoryBegan"):
    pass


class LeftStory(Event, tag="LeftStory"):
    """A player left the story, and passed her characters to `heir` or, with none, to the GM."""

    heir: int | None


class EpitaphWritten(Event, tag="EpitaphWritten"):
    in_chronicle = True

    character: int


class BeginStory(BeginCampaign, tag="BeginStory"):
    def run(self, ctx: CampaignContext) -> None:
        super().run(ctx)
        cast_of(ctx).begin_story(ctx)
        ctx.emit(StoryBegan())


class JoinStory(Action, tag="JoinStory"):
    option: str = ""
    name: str = ""

    def creation(self, ctx: CampaignContext) -> Action:
        return cast_of(ctx).creation(ctx, self.name, self.option)

    def run(self, ctx: CampaignContext) -> None:
        self.creation(ctx).run(ctx)


def characters_of(ctx: CampaignContext, member: Member | None) -> list[int]:
    """Return the ids of the living characters that a member plays."""
    own = (each for each in ctx.everything() if member and player_of(each) == member.id)
    return [each.id for each in own if each.life == "alive"]


def require_player(ctx: CampaignContext) -> None:
    if not characters_of(ctx, ctx.member):
        raise Refusal("You have no character to hand over, so you are free to go.")


class LeaveStory(Action, tag="LeaveStory"):
    """Leave the story. `picked` is the member who takes over the caller's characters, or 0 for the GM."""

    picked: tuple[int] = (0,)

    def run(self, ctx: CampaignContext) -> None:
        require_player(ctx)
        heir = ctx.get(Member, self.picked[0]) if self.picked[0] else None
        if heir and (heir.id == ctx.me.id or heir.erased or not characters_of(ctx, heir)):
            raise Refusal("Choose another player of this story, or the GM.")
        cast_of(ctx).leave_story(ctx, heir)
        ctx.emit(LeftStory(heir.id if heir else None))


def require_may_write_epitaph(ctx: CampaignContext, character: int) -> None:
    dead = ctx.record(character)
    if dead is None or dead.life != "dead":
        raise Refusal("That character is not dead.")
    if not ctx.is_gm and (ctx.member is None or player_of(dead) != ctx.member.id):
        raise Refusal("Only the character's player or the GM can write the epitaph.")


class WriteEpitaph(Action, tag="WriteEpitaph"):
    character: int
    words: str = ""

    def run(self, ctx: CampaignContext) -> None:
        with keeping(self.words):
            require_may_write_epitaph(ctx, self.character)
            if not 0 < len(words := names.tidy(self.words)) <= LONGEST_EPITAPH:
                raise Refusal(f"An epitaph has from 1 to {LONGEST_EPITAPH} characters.")
        ctx.emit(EpitaphWritten(self.character), words=words)
