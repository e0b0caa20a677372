"""The preview of an import, and the replies that carry a roster out."""

from collections import Counter
from collections.abc import Iterator

from bot.requests import Ref
from bot.store.visit import Visit
from bot.ui.messages import Button, Message, Page, Style, leaf, lines
from bot.ui.telling import Voice, call, pose, reply, tell
from bot.ui.text import count, escape, listing, small, split
from bot.underhive import lookup, words
from bot.underhive.gangs.roster import ShowGang
from bot.underhive.rosters import actions, export, printing
from rules import choices
from rules.underhive import advancement
from rules.underhive.catalogue import Catalogue
from rules.underhive.effects import STAT_NAMES
from rules.underhive.profiles import can_use, profile, worth
from rules.underhive.records import Fighter, Gang
from rules.underhive.rosters import arrival
from rules.underhive.rosters.arrival import Arrival, Roster

PAGE_LENGTH = 1600


def preview(visit: Visit, found: Arrival, page: int = 0) -> Message:
    catalogue, roster = visit.catalogue, found.roster
    names = arrival.free_names(visit, roster)
    fighters = (
        line for pair in zip(roster.fighters, names, strict=True) for line in _fighter(catalogue, *pair)
    )
    notes = (f"⚠ {escape(note)}" for note in (*roster.notes, *_over_limits(catalogue, roster)))
    body = split(lines(_holdings(catalogue, roster), notes, _offer(roster), fighters), PAGE_LENGTH)
    shown = leaf(body, page, lambda to: actions.CheckRoster(found.id, to), 1)
    rating = sum(worth(each, catalogue) for each in roster.fighters)
    boss = "the GM, as NPCs" if found.boss is None else call(visit, found.boss)
    go = Button("Import" if visit.is_gm else "Send to the GM", actions.ImportRoster(found.id), Style.GO)
    text = lines(
        f"### {escape(roster.gang.name)}",
        small(f"{words.called(catalogue.houses, roster.gang.house)} · to be run by {boss}"),
        f"**Rating** {rating:,} · {count(len(roster.fighters), 'fighter')}",
        shown.items,
        shown.footer,
    )
    return Message(text, [go] * (visit.is_gm or not choices.pending(visit, found)) + shown.buttons)


def _holdings(catalogue: Catalogue, roster: Roster) -> Iterator[str]:
    yield f"**Credits** {roster.gang.credits:,}"
    yield f"**Territories** {words.tally(catalogue.lands, roster.lands) or 'as for a new gang'}"
    if roster.gang.stash:
        yield f"**Stash** {words.tally(catalogue.items, roster.gang.stash)}"
    if roster.gang.notes:
        yield f"⚠ Kept as a note on the gang: {escape(roster.gang.notes)}"


def _offer(roster: Roster) -> Iterator[str]:
    if noted := [escape(each.name) for each in roster.fighters if each.notes]:
        yield f"⚠ Kept as notes, shown below: what the campaign doesn't know about {listing(noted)}."
    if noted or roster.gang.notes:
        yield small(
            "Go on to keep notes, which have no effect in play. Or correct the sheet, or have a GM add"
            " what is missing with /houserules, and upload it again."
        )


def _over_limits(catalogue: Catalogue, roster: Roster) -> Iterator[str]:
    ranks = Counter(catalogue.roles[each.role].rank for each in roster.fighters)
    for role in (catalogue.roles["leader"], catalogue.roles["heavy"]):
        if ranks[role.rank] > role.most > 0:
            yield f"{role.name}: the gang has {ranks[role.rank]}, and could hire only {role.most}."


def _fighter(catalogue: Catalogue, fighter: Fighter, name: str) -> Iterator[str]:
    due = advancement.advances_due(fighter, catalogue)
    about = [
        words.called(catalogue.roles, fighter.role),
        f"{fighter.xp} XP",
        f"{count(due, 'advance')} due" * bool(due),
    ]
    has = [words.tally(catalogue.items, fighter.kit), words.tally(catalogue.skills, fighter.skills)]
    has += [words.injury_name(catalogue, each) for each in fighter.injuries]
    yield f"**{escape(name)}** {', '.join(filter(None, about))}"
    yield small(words.profile_line(profile(fighter, catalogue).stats))
    yield small(", ".join(filter(None, has)) or "Nothing")
    if fighter.notes:
        yield small(f"⚠ Kept as a note: {escape(fighter.notes)}")
    if name != fighter.name:
        yield small(f"⚠ Another gang has a fighter called {escape(fighter.name)}.")
    if fighter.rulings:
        steps = ", ".join(f"{STAT_NAMES[stat]} {step:+}" for stat, step in fighter.rulings.items())
        yield small(f"⚠ Not explained by class, XP or injuries: {steps}")
    if barred := [key for key in fighter.kit if not can_use(fighter, catalogue.items[key], catalogue)]:
        yield small(f"⚠ The class can't use: {words.tally(catalogue.items, barred)}")


@reply.register
def _(action: actions.ReadRoster, visit: Visit) -> Message:
    return preview(visit, visit.under(Arrival, visit.me.id)[0])


@reply.register
def _(action: actions.CheckRoster, visit: Visit) -> Message:
    return preview(visit, visit.get(Arrival, action.arrival), action.page)


@reply.register
def _(action: actions.ImportRoster, visit: Visit) -> Message:
    return Message("Imported." if visit.is_gm else "Sent. The gang joins as soon as a GM agrees.")


@tell.register
def _(event: actions.SheetRead, voice: Voice) -> str:
    return "" if voice.live else f"{voice.author} previews a roster."


@tell.register
def _(event: actions.SheetChecked, voice: Voice) -> str:
    return small(f"{voice.author}, as GM, reads the roster of {voice.member(event.member)}.")


@pose.register
def _(question: arrival.Admission, voice: Voice) -> Message:
    found = voice.visit.find(Arrival, question.arrival)
    what = "a gang"
    if found:
        what = f"**{escape(found.roster.gang.name)}**, with {count(len(found.roster.fighters), 'fighter')}"
    check = Button("Read the roster", actions.CheckRoster(question.arrival))
    return Message(f"A roster from {voice.member(question.member)} waits for you: {what}.", [check])


@tell.register
def _(event: arrival.GangImported, voice: Voice) -> Message:
    boss = "" if event.boss is None else f", run by {voice.call(event.boss)}"
    text = f"**{voice.name(event.gang)}** joins the campaign with {count(event.fighters, 'fighter')}{boss}."
    return Message(text, [Button("Roster", ShowGang(event.gang))])


@tell.register
def _(event: arrival.TurnedAway, voice: Voice) -> str:
    return f"The gang of {voice.call(event.member)} is not let in. /roster import can send another sheet."


@tell.register
def _(event: actions.SecretsExported, voice: Voice) -> str:
    return f"{voice.author}, as GM, exports the roster of **{voice.name(event.gang)}**, with its secrets."


def _file(visit: Visit, gang: Gang, *, printable: bool, secrets: bool) -> Message:
    upload = (printing.as_page if printable else export.as_csv)(visit, gang, secrets=secrets)
    use = "Open it in a browser to print it." if printable else "It opens in any spreadsheet."
    holds = (
        "It shows the gang's credits, gear and stash." if secrets else "It shows only what rivals can see."
    )
    return Message(lines(f"The roster of **{escape(gang.name)}**. {use}", small(holds)), upload=upload)


@reply.register
def _(action: actions.ExportSecrets, visit: Visit) -> Message:
    return _file(visit, actions.chosen_gang(visit, action.gang), printable=action.printable, secrets=True)


class ExportRoster(Page):
    gang: Ref | None
    printable: bool

    def show(self, visit: Visit) -> Message:
        gang = actions.chosen_gang(visit, self.gang)
        secrets = lookup.is_insider(visit, gang.id)
        file = _file(visit, gang, printable=self.printable, secrets=secrets)
        more = Button("With its secrets (announced)", actions.ExportSecrets(gang.id, self.printable))
        return Message(file.text, [more] * (visit.is_gm and not secrets), file.upload)
