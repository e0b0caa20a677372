"""Proposing house rules, and adopting them."""

from bot.requests import Action
from bot.store.visit import Visit
from rules.errors import Refusal
from rules.play import Event
from rules.underhive.catalogue import standard
from rules.underhive.houserules import records, shapes
from rules.underhive.houserules.amending import amended
from rules.underhive.houserules.obstacles import obstacles
from rules.underhive.houserules.records import Proposal
from rules.underhive.houserules.shapes import Plain


class RulesProposed(Event):
    pass


class RemovalTried(Event):
    """A GM who also plays has learnt whether anyone holds something, which may be a rival's secret."""


class RulesAdopted(Event):
    """Entries are named as "section.key", and tables by their names."""

    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]


class ProposeRules(Action):
    """With no file, it proposes a return to the standard."""

    heavy = True

    file: Plain | None = None

    def run(self, visit: Visit) -> None:
        visit.require_gm()
        new = standard() if self.file is None else amended(visit.catalogue, self.file)
        if not shapes.differing(visit.catalogue, new):
            same = "That file matches the campaign's rules, so there is nothing to change."
            raise Refusal(same if self.file else "This campaign has no house rules.")
        for earlier in visit.under(Proposal, visit.me.id):
            visit.drop(earlier)
        visit.put(Proposal(visit.new_id(), visit.me.id, records.edition(visit), records.write_down(new)))
        if shapes.removed(visit.catalogue, new) and not visit.viewer.all_seeing:
            visit.tell(RemovalTried())
        with visit.privately(visit.me.id):
            visit.tell(RulesProposed())


def proposal(visit: Visit, id: int) -> Proposal:
    visit.require_gm()
    found = visit.find(Proposal, id)
    if found is None or found.edition != records.edition(visit):
        raise Refusal("That preview is out of date, so nothing changed. Upload the file again.")
    return found


class AdoptRules(Action):
    heavy = True

    proposal: int

    def run(self, visit: Visit) -> None:
        found = proposal(visit, self.proposal)
        old, new = visit.catalogue, records.catalogue_from(found.departures)
        if reasons := obstacles(visit, new):
            raise Refusal("\n".join(["Nothing changed.", *reasons]))
        visit.drop(found)
        records.adopt(visit, found.departures)
        added, removed = tuple(shapes.removed(new, old)), tuple(shapes.removed(old, new))
        changed = tuple(path for path in shapes.differing(old, new) if path not in added + removed)
        visit.tell(RulesAdopted(added, changed, removed))
