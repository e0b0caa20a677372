"""The quick start."""

from bot.requests import Action
from bot.store.visit import Visit
from bot.table.campaigns.actions import BeginCampaign
from bot.underhive import lookup
from rules.errors import Refusal
from rules.underhive import starter
from rules.underhive.records import Gang


class BeginReadyCampaign(BeginCampaign):
    def run(self, visit: Visit) -> None:
        super().run(visit)
        starter.lay_table(visit)


class TakeReadyGang(Action):
    """With no house named, it is the first that the fewest gangs have."""

    name: str | None = None
    house: str | None = None

    def run(self, visit: Visit) -> None:
        if mine := lookup.my_gangs(visit):
            raise Refusal(f"You play {mine[0].name} already. See it with /gang show.")
        taken = [each.house for each in visit.all(Gang) if each.boss]
        house = lookup.house(visit, self.house) or min(visit.catalogue.houses, key=taken.count)
        starter.muster(visit, visit.me, house, self.name)


class PickFirstFight(Action):
    gang: int

    def run(self, visit: Visit) -> None:
        starter.first_fight(visit, lookup.led_gang(visit, self.gang, public=True))
