"""The preview of an import, and the replies that carry a roster out."""

from collections import Counter
from collections.abc import Iterator

from bot.core.dispatch import case_of
from bot.core.requests import Ref
from bot.games.underhive import lookup, words
from bot.games.underhive.context import Context, View
from bot.games.underhive.gangs.roster import ShowGang
from bot.games.underhive.rosters import actions, export, printing
from bot.ui.messages import Button, Message, Page, Style, lines, paginate
from bot.ui.rendering import mention_of, render_event, render_question, render_reply
from bot.ui.text import count, escape, listing, small, split
from rules import choices
from rules.underhive import advancement
from rules.underhive.catalogue import Catalogue
from rules.underhive.effects import STAT_NAMES
from rules.underhive.profiles import can_use, profile, worth
from rules.underhive.records import Fighter, Gang
from rules.underhive.rosters import arrival
from rules.underhive.rosters.arrival import Arrival, Roster

PAGE_LENGTH = 1600


def preview(ctx: Context, found: Arrival, page: int = 0) -> Message:
    catalogue, roster = ctx.catalogue, found.roster
    names = arrival.free_names(ctx, roster)
    named = zip(roster.fighters, names, strict=True)
    fighters = (line for fighter, name in named for line in _fighter(catalogue, fighter, name))
    notes = (f"⚠ {escape(note)}" for note in (*roster.notes, *_over_limits(catalogue, roster)))
    body = split(lines(_holdings(catalogue, roster), notes, _about_notes(roster), fighters), PAGE_LENGTH)
    shown = paginate(body, page, lambda to: actions.CheckRoster(found.id, to), 1)
    rating = sum(worth(each, catalogue) for each in roster.fighters)
    boss = "the GM, as NPCs" if found.boss is None else mention_of(ctx, found.boss)
    go = Button("Import" if ctx.is_gm else "Send to the GM", actions.ImportRoster(found.id), Style.GO)
    text = lines(
        f"### {escape(roster.gang.name)}",
        small(f"{words.called(catalogue.houses, roster.gang.house)} · to be run by {boss}"),
        f"**Rating** {rating:,} · {count(len(roster.fighters), 'fighter')}",
        shown.items,
        shown.footer,
    )
    return Message(text, ([go] if ctx.is_gm or not choices.pending(ctx, found) else []) + shown.buttons)


def _holdings(catalogue: Catalogue, roster: Roster) -> Iterator[str]:
    yield f"**Credits** {roster.gang.credits:,}"
    yield f"**Territories** {words.tally(catalogue.lands, roster.lands) or 'as for a new gang'}"
    if roster.gang.stash:
        yield f"**Stash** {words.tally(catalogue.items, roster.gang.stash)}"
    if roster.gang.notes:
        yield f"⚠ Kept as a note on the gang: {escape(roster.gang.notes)}"


def _about_notes(roster: Roster) -> Iterator[str]:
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
        f"{count(due, 'advance')} due" if due else "",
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


@case_of(render_reply)
def reply_to_read_roster(action: actions.ReadRoster, ctx: Context) -> Message:
    return preview(ctx, ctx.under(Arrival, ctx.me.id)[0])


@case_of(render_reply)
def reply_to_check_roster(action: actions.CheckRoster, ctx: Context) -> Message:
    return preview(ctx, ctx.get(Arrival, action.arrival), action.page)


@case_of(render_reply)
def reply_to_import_roster(action: actions.ImportRoster, ctx: Context) -> Message:
    return Message("Imported." if ctx.is_gm else "Sent. The gang joins as soon as a GM agrees.")


@case_of(render_event)
def show_sheet_event(
    event: actions.SheetRead | actions.SheetChecked | actions.SecretsExported, view: View
) -> str:
    match event:
        case actions.SheetRead():
            return "" if view.live else f"{view.author} previews a roster."
        case actions.SheetChecked():
            return small(f"{view.author}, as GM, reads the roster of {view.member(event.member)}.")
        case actions.SecretsExported():
            gang = view.name(event.gang)
            return f"{view.author}, as GM, exports the roster of **{gang}**, with its secrets."


@case_of(render_question)
def ask_admission(question: arrival.Admission, view: View) -> Message:
    found = view.ctx.find(Arrival, question.arrival)
    what = "a gang"
    if found:
        what = f"**{escape(found.roster.gang.name)}**, with {count(len(found.roster.fighters), 'fighter')}"
    check = Button("Read the roster", actions.CheckRoster(question.arrival))
    return Message(f"A roster from {view.member(question.member)} waits for you: {what}.", [check])


@case_of(render_event)
def show_gang_imported(event: arrival.GangImported, view: View) -> Message:
    boss = "" if event.boss is None else f", run by {view.ping(event.boss)}"
    text = f"**{view.name(event.gang)}** joins the campaign with {count(event.fighters, 'fighter')}{boss}."
    return Message(text, [Button("Roster", ShowGang(event.gang))])


@case_of(render_event)
def show_turned_away(event: arrival.TurnedAway, view: View) -> str:
    return f"The gang of {view.ping(event.member)} is not let in. /roster import can send another sheet."


def _file_reply(ctx: Context, gang: Gang, *, printable: bool, secrets: bool) -> Message:
    upload = (printing.as_page if printable else export.as_csv)(ctx, gang, secrets=secrets)
    use = "Open it in a browser to print it." if printable else "It opens in any spreadsheet."
    holds = (
        "It shows the gang's credits, gear and stash." if secrets else "It shows only what rivals can see."
    )
    return Message(lines(f"The roster of **{escape(gang.name)}**. {use}", small(holds)), upload=upload)


@case_of(render_reply)
def reply_to_export_secrets(action: actions.ExportSecrets, ctx: Context) -> Message:
    gang = lookup.named_or_own_gang(ctx, action.gang)
    return _file_reply(ctx, gang, printable=action.printable, secrets=True)


class ExportRoster(Page, tag="ExportRoster"):
    gang: Ref | None
    printable: bool

    def show(self, ctx: Context) -> Message:
        gang = lookup.named_or_own_gang(ctx, self.gang)
        secrets = lookup.is_insider(ctx, gang.id)
        file = _file_reply(ctx, gang, printable=self.printable, secrets=secrets)
        more = Button("With its secrets (announced)", actions.ExportSecrets(gang.id, self.printable))
        return Message(file.text, [more] if ctx.is_gm and not secrets else [], file.upload)
