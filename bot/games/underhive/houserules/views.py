"""The preview of a change to the rules, its announcement, and the rules as they stand."""

from collections.abc import Callable, Iterable

from bot.core.dispatch import case_of
from bot.core.requests import Request
from bot.games.underhive import words
from bot.games.underhive.context import Context, View
from bot.games.underhive.houserules import actions, changes, fields
from bot.games.underhive.houserules.files import RulesFile
from bot.ui.messages import Button, Message, Page, Select, SelectOption, Style, lines, paginate
from bot.ui.rendering import render_event, render_reply
from bot.ui.text import count, escape, small, split
from rules.underhive.catalogue import Catalogue, standard
from rules.underhive.houserules import records, shapes
from rules.underhive.houserules.removal_checks import removals_in_use

PAGE_LENGTH = 1600
MOST_NAMED = 10


def _paged(heading: str, text: Iterable[str], page: int, turn_to: Callable[[int], Request]) -> Message:
    shown = paginate(split(lines(text), PAGE_LENGTH), page, turn_to, 1)
    return Message(lines(heading, shown.items, shown.footer), shown.buttons)


def preview(ctx: Context, proposal: records.Proposal, page: int = 0) -> Message:
    old, new = ctx.catalogue, records.catalogue_from(proposal.departures)
    heading = f"### {count(len(shapes.differing(old, new)), 'change')} to the rules"
    shown = _paged(heading, changes.describe(old, new), page, lambda to: ShowProposal(proposal.id, to))
    apply = Button("Apply", actions.AdoptRules(proposal.id), Style.GO)
    return Message(lines(shown.text, "Nothing changes until you press Apply."), [apply, *shown.controls])


@case_of(render_reply)
def reply_to_propose_rules(action: actions.ProposeRules, ctx: Context) -> Message:
    [proposal] = ctx.under(records.Proposal, ctx.me.id)
    if reasons := removals_in_use(ctx, records.catalogue_from(proposal.departures)):
        return Message(lines("These rules can't be applied yet:", (f"• {escape(why)}" for why in reasons)))
    return preview(ctx, proposal)


@case_of(render_reply)
def reply_to_adopt_rules(action: actions.AdoptRules, ctx: Context) -> Message:
    return Message("The rules are changed. /gm undo takes that back.")


@case_of(render_event)
def show_rules_proposed(event: actions.RulesProposed, view: View) -> str:
    return "" if view.live else f"{view.author} previews a change to the rules."


@case_of(render_event)
def show_removal_tried(event: actions.RemovalTried, view: View) -> str:
    return f"{view.author}, as GM, checks whether anyone holds what a change to the rules would remove."


@case_of(render_event)
def show_rules_adopted(event: actions.RulesAdopted, view: View) -> Message:
    groups = {"New": event.added, "Changed": event.changed, "Removed": event.removed}
    named = (f"**{verb}** {_named(view.ctx.catalogue, paths)}" for verb, paths in groups.items() if paths)
    return Message(
        lines(f"{view.author} changes the house rules.", named), [Button("House rules", ShowRules())]
    )


def _named(catalogue: Catalogue, paths: tuple[str, ...]) -> str:
    parts = (path.partition(".") for path in paths[:MOST_NAMED])
    names = [
        words.called(getattr(catalogue, section), key) if key else changes.table_name(section)
        for section, _, key in parts
    ]
    return ", ".join(names) + (f" and {len(paths) - MOST_NAMED} more" if len(paths) > MOST_NAMED else "")


class ShowProposal(Page, tag="ShowProposal"):
    heavy = True
    proposal: int
    page: int = 0

    def show(self, ctx: Context) -> Message:
        return preview(ctx, actions.proposal(ctx, self.proposal), self.page)


class ShowRules(Page, tag="ShowRules"):
    heavy = True
    page: int = 0

    def show(self, ctx: Context) -> Message:
        if ctx.catalogue is standard():
            return Message("This campaign has no house rules. A GM adds them with /houserules upload.")
        text = changes.describe(standard(), ctx.catalogue)
        shown = _paged("### House rules", text, self.page, ShowRules)
        return Message(shown.text, [*shown.controls, Button("As a file", DownloadRules(whole=False))])


class DownloadRules(Page, tag="DownloadRules"):
    whole: bool = True

    def show(self, ctx: Context) -> Message:
        what = "Everything that this campaign plays by" if self.whole else "Only this campaign's house rules"
        text = lines(f"{what}.", small("A GM can edit it, and send it back with /houserules upload."))
        return Message(text, upload=RulesFile(records.written(ctx), self.whole))


class ShowFields(Page, tag="ShowFields"):
    picked: tuple[str, ...] = ()

    def show(self, ctx: Context) -> Message:
        topics = fields.topics()
        topic = next((each for each in self.picked if each in topics), "items")
        others = Select(
            "Another part of the file", ShowFields(), [SelectOption(each, each) for each in topics]
        )
        return Message(lines(f"### Fields of `{topic}`", fields.reference(topic)), [others])
