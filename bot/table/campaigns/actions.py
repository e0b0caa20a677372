"""Changes to a campaign as a whole."""

from dataclasses import replace

from bot.requests import Action, Typed
from bot.store import seals
from bot.store.visit import HOME, Place, Visit, thread_lane
from rules import names
from rules.audience import Member
from rules.choices import Choice
from rules.deadlines import Deadline
from rules.errors import Refusal
from rules.play import Event


class CampaignBegan(Event):
    system: str


class GmChanged(Event):
    member: int
    gm: bool
    by_admin: bool


class PlaceLinked(Event):
    home: bool


class CampaignRenamed(Event):
    pass


class CampaignEnded(Event):
    pass


def require_manager(manages_threads: bool) -> None:
    if not manages_threads:
        raise Refusal("You need the Manage Threads permission there. Ask a moderator to give it to you.")


def claim_places(visit: Visit, home: int | None) -> None:
    campaign = visit.campaign
    visit.places.append(Place(HOME, home, None if home else campaign.name))
    if campaign.channel not in (None, home):
        visit.places.append(Place("channel", campaign.channel))
    visit.present = home == visit.caller.channel


class BeginCampaign(Typed):
    """`home` is where posts with no thread of their own go. With none, the bot opens a forum post."""

    home: int | None

    def run(self, visit: Visit) -> None:
        campaign = visit.campaign
        if campaign.entries:
            raise Refusal(f"{campaign.name} has begun already.")
        claim_places(visit, self.home)
        visit.undoable = False
        visit.put(replace(visit.me, gm=True))
        visit.tell(CampaignBegan(campaign.system))
        seals.start(visit, hidden=False)
        seals.start(visit, hidden=True)


class AppointGm(Typed):
    """Whoever manages the server may do this too, so that a campaign outlives a GM who vanishes."""

    user: int
    gm: bool

    def run(self, visit: Visit) -> None:
        by_admin = visit.caller.manages_server and not visit.is_gm
        if not by_admin:
            visit.require_gm()
        member = visit.enrol(self.user)
        if member.gm == self.gm:
            raise Refusal("That player is a GM already." if self.gm else "That player is not a GM.")
        visit.put(replace(member, gm=self.gm))
        if not any(each.gm for each in visit.all(Member)):
            raise Refusal("A campaign needs a GM. Appoint another first.")
        visit.tell(GmChanged(member.id, self.gm, by_admin))


class LinkPlace(Typed):
    home: bool

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        require_manager(visit.caller.manages_threads)
        channel = visit.caller.channel or 0
        visit.lane = HOME if self.home else thread_lane(channel)
        visit.places.append(Place(visit.lane, channel))
        visit.tell(PlaceLinked(self.home))


class RenameCampaign(Typed):
    """`running` names this server's campaigns. Commands find one by name, so no two may share it."""

    name: str
    running: tuple[str, ...] = ()

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        others = (each for each in self.running if each != visit.campaign.name)
        visit.campaign = replace(visit.campaign, name=names.new_name(self.name, others))
        visit.tell(CampaignRenamed(), words=visit.campaign.name)


class EndCampaign(Action):
    def run(self, visit: Visit) -> None:
        visit.require_gm()
        for waiting in [*visit.all(Choice), *visit.all(Deadline)]:
            visit.drop(waiting)
        visit.campaign = replace(visit.campaign, ended=True)
        visit.undoable, visit.watershed = False, True
        visit.tell(CampaignEnded())
        seals.retire(visit, hidden=False)
        seals.retire(visit, hidden=True)
