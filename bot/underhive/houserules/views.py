"""The preview of a change to the rules, its announcement, and the rules as they stand."""

from collections.abc import Callable, Iterable

from bot.requests import Request
from bot.store.history import History
from bot.store.visit import Visit
from bot.threads import in_thread
from bot.ui.messages import Button, Message, Page, Pick, Select, Style, leaf, lines
from bot.ui.telling import Voice, reply, tell
from bot.ui.text import count, escape, small, split
from bot.underhive import words
from bot.underhive.houserules import actions, changes, fields
from bot.underhive.houserules.files import RulesFile
from rules.underhive.catalogue import Catalogue, standard
from rules.underhive.houserules import records, shapes
from rules.underhive.houserules.obstacles import obstacles

PAGE_LENGTH = 1600
MOST_NAMED = 10


def _paged(heading: str, text: Iterable[str], page: int, turn_to: Callable[[int], Request]) -> Message:
    shown = leaf(split(lines(text), PAGE_LENGTH), page, turn_to, 1)
    return Message(lines(heading, shown.items, shown.footer), shown.buttons)


def preview(visit: Visit, proposal: records.Proposal, page: int = 0) -> Message:
    old, new = visit.catalogue, records.catalogue_from(proposal.departures)
    heading = f"### {count(len(shapes.differing(old, new)), 'change')} to the rules"
    shown = _paged(heading, changes.describe(old, new), page, lambda to: ShowProposal(proposal.id, to))
    apply = Button("Apply", actions.AdoptRules(proposal.id), Style.GO)
    return Message(lines(shown.text, "Nothing changes until you press Apply."), [apply, *shown.controls])


@reply.register
def _(action: actions.ProposeRules, visit: Visit) -> Message:
    [proposal] = visit.under(records.Proposal, visit.me.id)
    if reasons := obstacles(visit, records.catalogue_from(proposal.departures)):
        return Message(lines("These rules can't be applied yet:", (f"• {escape(why)}" for why in reasons)))
    return preview(visit, proposal)


@reply.register
def _(action: actions.AdoptRules, visit: Visit) -> Message:
    return Message("The rules are changed. /gm undo takes that back.")


@tell.register
def _(event: actions.RulesProposed, voice: Voice) -> str:
    return "" if voice.live else f"{voice.author} previews a change to the rules."


@tell.register
def _(event: actions.RemovalTried, voice: Voice) -> str:
    return f"{voice.author}, as GM, checks whether anyone holds what a change to the rules would remove."


@tell.register
def _(event: actions.RulesAdopted, voice: Voice) -> Message:
    groups = {"New": event.added, "Changed": event.changed, "Removed": event.removed}
    named = (f"**{verb}** {_named(voice.visit.catalogue, paths)}" for verb, paths in groups.items() if paths)
    return Message(
        lines(f"{voice.author} changes the house rules.", named), [Button("House rules", ShowRules())]
    )


def _named(catalogue: Catalogue, paths: tuple[str, ...]) -> str:
    parts = (path.partition(".") for path in paths[:MOST_NAMED])
    names = [
        words.called(getattr(catalogue, section), key) if key else changes.table_name(section)
        for section, _, key in parts
    ]
    return ", ".join(names) + f" and {len(paths) - MOST_NAMED} more" * (len(paths) > MOST_NAMED)


class ShowProposal(Page):
    proposal: int
    page: int = 0

    async def open(self, visit: Visit, history: History) -> Message:
        return await in_thread(preview, visit, actions.proposal(visit, self.proposal), self.page)


class ShowRules(Page):
    page: int = 0

    async def open(self, visit: Visit, history: History) -> Message:
        if visit.catalogue is standard():
            return Message("This campaign has no house rules. A GM adds them with /houserules upload.")
        text = changes.describe(standard(), visit.catalogue)
        shown = await in_thread(_paged, "### House rules", text, self.page, ShowRules)
        return Message(shown.text, [*shown.controls, Button("As a file", DownloadRules(whole=False))])


class DownloadRules(Page):
    whole: bool = True

    def show(self, visit: Visit) -> Message:
        what = "Everything that this campaign plays by" if self.whole else "Only this campaign's house rules"
        text = lines(f"{what}.", small("A GM can edit it, and send it back with /houserules upload."))
        return Message(text, upload=RulesFile(records.written(visit), self.whole))


class ShowFields(Page):
    picked: tuple[str, ...] = ()

    def show(self, visit: Visit) -> Message:
        topics = fields.topics()
        topic = next((each for each in self.picked if each in topics), "items")
        others = Select("Another part of the file", ShowFields(), [Pick(each, each) for each in topics])
        return Message(lines(f"### Fields of `{topic}`", fields.reference(topic)), [others])
