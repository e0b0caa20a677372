"""How the end of a turn, and the end and start of a season, read."""

from collections.abc import Iterator

from bot.core.dispatch import case_of
from bot.features.chronicle.views import ShowChronicle
from bot.games.underhive.context import View
from bot.games.underhive.sector.maps.pages import ShowMap, recorded_picture
from bot.games.underhive.sector.seasons import standings
from bot.games.underhive.sector.seasons.actions import BeginNextSeason
from bot.games.underhive.sector.seasons.gazette import Gazette
from bot.games.underhive.sector.seasons.timelapse import SeasonTimeLapse
from bot.store.posts import Card
from bot.ui.messages import Button, Message, Style, lines, paragraphs
from bot.ui.rendering import render_event
from bot.ui.text import count, listing, small
from rules.audience import Member
from rules.underhive.sector.consolidation import ending
from rules.underhive.sector.seasons import finale, renewal

NEWSPRINT, GOLD = "#d8c9a3", "#f0c419"
# Each title, and what its figure counts.
TITLES: dict[finale.Honour, tuple[str, str, str]] = {
    "land": ("Slumlord", "territory", "territories"),
    "wins": ("Warlord", "win", "wins"),
    "objectives": ("Fortune's Favourite", "objective", "objectives"),
    "rating": ("Best Dressed", "rating", "rating"),
    "climb": ("Back from the Sump", "place climbed", "places climbed"),
    "losses": ("Glutton for Punishment", "defeat", "defeats"),
    "graves": ("The Undertaker's Friend", "funeral", "funerals"),
    "veteran": ("Living Legend", "XP", "XP"),
}


@case_of(render_event)
def show_turn_closed(event: ending.TurnClosed, view: View) -> str | Message:
    heading, news = f"**Standings after turn {event.number}**", event.news
    if news is None:
        rows = (
            f"{place}. {view.name(gang)}: rating {score:,} · {count(lands, 'territory', 'territories')}"
            for place, (gang, score, lands) in enumerate(event.standings, 1)
        )
        return lines(heading, rows)
    gazette = Gazette(view, event.number, news)
    text = paragraphs(
        lines(f"### {gazette.headline()}", gazette.masthead()),
        *gazette.stories(),
        gazette.advert(),
        lines(heading, standings.top_rows(news.standings, view.name, news.before)),
    )
    buttons, card = [Button("Standings", standings.ShowStandings())], Card(NEWSPRINT)
    if news.known_map is None:
        return Message(text, buttons, card=card, opens=True)
    picture = recorded_picture(view, f"after turn {event.number}", news.known_map)
    return Message(text, [*buttons, Button("My map", ShowMap())], picture, card, opens=True)


@case_of(render_event)
def show_season_ended(event: finale.SeasonEnded, view: View) -> Message:
    rows, campaign = event.standings, view.ctx.campaign
    players = (each for each in view.ctx.all(Member) if each.teams and not each.bot and not each.erased)
    opening = lines(
        f"## {view.name(rows[0].gang)} wins the season" if rows else "## The season is over",
        " ".join(view.ping(each.id) for each in players) if view.live else "",
        small(f"Season {event.season} · {count(len(event.results), 'turn')}"),
        _verdict(event, view),
    )
    text = paragraphs(
        opening,
        lines("**Final standings**", standings.top_rows(rows, view.name)) if rows else "",
        lines("**Titles**", _titles(event, view)) if event.titles else "",
    )
    buttons = [Button("Chronicle", ShowChronicle()), Button("Standings", standings.ShowStandings())]
    if not campaign.ended:
        buttons.insert(0, Button("Next season", BeginNextSeason(event.season), Style.GO))
    known_map = event.known_map and event.known_map.named(view.ctx.named)
    animation = SeasonTimeLapse(campaign.name, known_map, event.results) if known_map else None
    return Message(text, buttons, animation, Card(GOLD), opens=True)


def _verdict(event: finale.SeasonEnded, view: View) -> str:
    if len(event.standings) < 2:
        return ""
    first, second, *_ = event.standings
    leaders = [each.standings[0].gang for each in event.results if each.standings]
    rival, gap = view.name(second.gang), first.points - second.points
    if gap:
        margin = f"{count(gap, 'point')} clear of {rival}"
    else:
        margin = f"level with {rival} but ahead on {'wins' if first.wins > second.wins else 'rating'}"
    if len(leaders) < 2:
        return f"Finished {margin}."
    if leaders[-2] != first.gang:
        return f"Snatched on the last turn, {margin}."
    return f"On top for {leaders.count(first.gang)} of {len(leaders)} turns, and finished {margin}."


def _titles(event: finale.SeasonEnded, view: View) -> Iterator[str]:
    for title in event.titles:
        name, one, many = TITLES[title.honour]
        yield f"*{name}:* {view.name(title.holder)}, {count(title.figure, one, many)}"


@case_of(render_event)
def show_season_began(event: renewal.SeasonBegan, view: View) -> str:
    aid = listing(f"{view.name(gang)} {credits}" for gang, credits in event.aid.items())
    return lines(
        f"## Season {event.season}",
        "The score starts again, and captives go home. Gangs keep their fighters, kit and credits.",
        f"The Guilders back the underdogs, in credits: {aid}." if event.aid else "",
    )
