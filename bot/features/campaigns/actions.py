"""Changes to a campaign as a whole."""

from dataclasses import replace

from bot.core.requests import Action, SlashOnlyAction
from bot.core.systems import SYSTEMS
from bot.store import seals
from bot.store.context import HOME, CampaignContext, Place, thread_lane
from rules import names
from rules.audience import Member
from rules.choices import Choice
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import Event


class CampaignBegan(Event, tag="CampaignBegan"):
    system: str


class GmChanged(Event, tag="GmChanged"):
    member: int
    gm: bool
    by_admin: bool


class PlaceLinked(Event, tag="PlaceLinked"):
    home: bool


class CampaignRenamed(Event, tag="CampaignRenamed"):
    pass


class CampaignEnded(Event, tag="CampaignEnded"):
    pass


def require_manager(manages_threads: bool) -> None:
    if not manages_threads:
        raise Refusal("You need the Manage Threads permission there. Ask a moderator to give it to you.")


def claim_places(ctx: CampaignContext, home: int | None) -> None:
    campaign = ctx.campaign
    ctx.claim_places(Place(HOME, home, None if home else campaign.name))
    if campaign.channel not in (None, home):
        ctx.claim_places(Place("channel", campaign.channel))
    if home != ctx.caller.channel:
        ctx.forbid_public_reply()


class BeginCampaign(SlashOnlyAction, tag="BeginCampaign"):
    """Begin a campaign. `home` takes posts that have no thread. With none, the bot opens a forum post."""

    home: int | None

    def run(self, ctx: CampaignContext) -> None:
        campaign = ctx.campaign
        if campaign.entries:
            raise Refusal(f"{campaign.name} has begun already.")
        claim_places(ctx, self.home)
        ctx.make_irreversible()
        ctx.put(replace(ctx.me, gm=True))
        ctx.emit(CampaignBegan(campaign.system))
        seals.start(ctx, hidden=False)
        seals.start(ctx, hidden=True)
        SYSTEMS[campaign.system].begin(ctx)


class AppointGm(SlashOnlyAction, tag="AppointGm"):
    """Appoint or remove a GM. A server's manager may too, so that a campaign outlives a GM who vanishes."""

    user: int
    gm: bool

    def run(self, ctx: CampaignContext) -> None:
        by_admin = ctx.caller.manages_server and not ctx.is_gm
        if not by_admin:
            ctx.require_gm()
        member = ctx.enrol(self.user)
        if member.gm == self.gm:
            raise Refusal("That player is a GM already." if self.gm else "That player is not a GM.")
        ctx.put(replace(member, gm=self.gm))
        if not any(each.gm for each in ctx.all(Member)):
            raise Refusal("A campaign needs a GM. Appoint another first.")
        ctx.emit(GmChanged(member.id, self.gm, by_admin))


class LinkPlace(SlashOnlyAction, tag="LinkPlace"):
    home: bool

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        require_manager(ctx.caller.manages_threads)
        channel = ctx.caller.channel or 0
        ctx.post_in(HOME if self.home else thread_lane(channel))
        ctx.claim_places(Place(ctx.lane, channel))
        ctx.emit(PlaceLinked(self.home))


class RenameCampaign(SlashOnlyAction, tag="RenameCampaign"):
    """Rename the campaign. Commands find one by name, so it must differ from the others in `running`."""

    name: str
    running: tuple[str, ...] = ()

    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        others = (each for each in self.running if each != ctx.campaign.name)
        ctx.change_campaign(name=names.new_name(self.name, others))
        ctx.emit(CampaignRenamed(), words=ctx.campaign.name)


class EndCampaign(Action, tag="EndCampaign"):
    def run(self, ctx: CampaignContext) -> None:
        ctx.require_gm()
        for waiting in [*ctx.all(Choice), *ctx.all(Deadline)]:
            ctx.drop(waiting)
        ctx.change_campaign(ended=True)
        ctx.make_irreversible()
        ctx.bar_undo()
        SYSTEMS[ctx.campaign.system].end(ctx)
        ctx.emit(CampaignEnded())
        seals.retire(ctx, hidden=False)
        seals.retire(ctx, hidden=True)
