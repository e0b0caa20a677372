"""Choosing between mentions, DMs and silence."""

from bot.requests import Action
from bot.store.visit import Visit
from bot.ui.reaching import Reach, Way, way_of
from rules.play import Event


class ReachChosen(Event):
    way: Way


class ChooseReach(Action):
    way: Way

    def run(self, visit: Visit) -> None:
        me = visit.me
        if way_of(visit, me) != self.way:
            id = next((each.id for each in visit.under(Reach, me.id)), None) or visit.new_secret_id()
            visit.put(Reach(id, me.id, self.way))
            visit.undoable = False
            with visit.privately(me.id):
                visit.tell(ReachChosen(self.way))
