"""Proposing house rules, and adopting them."""

from bot.core.requests import Action
from bot.games.underhive.context import Context
from rules.errors import Refusal, StaleButton
from rules.play import Event
from rules.underhive.catalogue import standard
from rules.underhive.houserules import records, shapes
from rules.underhive.houserules.amending import amended
from rules.underhive.houserules.records import Proposal
from rules.underhive.houserules.removal_checks import removals_in_use
from rules.underhive.houserules.shapes import Plain


class RulesProposed(Event, tag="RulesProposed"):
    pass


class RemovalTried(Event, tag="RemovalTried"):
    """A GM who also plays has learnt whether anyone holds something, which may be a rival's secret."""


class RulesAdopted(Event, tag="RulesAdopted"):
    """House rules were adopted. Entries are named as "section.key", and tables by their names."""

    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]


class ProposeRules(Action, tag="ProposeRules"):
    """Propose a file of house rules, or with no file a return to the standard."""

    heavy = True

    file: Plain | None = None

    def run(self, ctx: Context) -> None:
        ctx.require_gm()
        new = standard() if self.file is None else amended(ctx.catalogue, self.file)
        if not shapes.differing(ctx.catalogue, new):
            same = "That file matches the campaign's rules, so there is nothing to change."
            raise Refusal(same if self.file else "This campaign has no house rules.")
        for earlier in ctx.under(Proposal, ctx.me.id):
            ctx.drop(earlier)
        ctx.put(Proposal(ctx.new_id(), ctx.me.id, records.edition(ctx), records.write_down(new)))
        if shapes.removed(ctx.catalogue, new) and not ctx.viewer.all_seeing:
            ctx.emit(RemovalTried())
        with ctx.privately(ctx.me.id):
            ctx.emit(RulesProposed())


def proposal(ctx: Context, id: int) -> Proposal:
    ctx.require_gm()
    found = ctx.find(Proposal, id)
    if found is None or found.edition != records.edition(ctx):
        raise StaleButton(remedy="Upload the file again.")
    return found


class AdoptRules(Action, tag="AdoptRules"):
    heavy = True

    proposal: int

    def run(self, ctx: Context) -> None:
        found = proposal(ctx, self.proposal)
        old, new = ctx.catalogue, records.catalogue_from(found.departures)
        if reasons := removals_in_use(ctx, new):
            raise Refusal("\n".join(["Nothing changed.", *reasons]))
        ctx.drop(found)
        records.adopt(ctx, found.departures)
        added, removed = tuple(shapes.removed(new, old)), tuple(shapes.removed(old, new))
        changed = tuple(path for path in shapes.differing(old, new) if path not in added + removed)
        ctx.emit(RulesAdopted(added, changed, removed))
