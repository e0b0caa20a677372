"""What Necromunda adds to the chronicle: turns as chapters, maps, battle pictures and a chart of ratings."""

from collections.abc import Callable
from typing import Any

from bot.features.chroniclers import Chronicler
from bot.games.underhive.battles.field.picture import picture as field_picture
from bot.games.underhive.chronicle import chart
from bot.games.underhive.context import Context
from bot.games.underhive.houserules import actions as houserules
from bot.games.underhive.rosters import actions as rosters
from bot.games.underhive.rulings import actions as rulings
from bot.games.underhive.sector.maps.pages import picture as map_picture
from bot.store.posts import Upload
from bot.ui.messages import Message
from bot.ui.pictures import COLOURS
from rules.audience import Member, Viewer
from rules.play import Event
from rules.underhive import advancement, creation, players, starter, trading
from rules.underhive.battle.rounds import aftermath
from rules.underhive.battle.state import events
from rules.underhive.battle.state.records import Battle
from rules.underhive.profiles import rating
from rules.underhive.records import Gang
from rules.underhive.rosters import arrival
from rules.underhive.sector import attendance, hexes, turns
from rules.underhive.sector.consolidation import ending

DASHES = ("none", "6 3", "2 3", "8 3 2 3")
ADMINISTRATION = (
    *(
        starter.QuickStartReady,
        turns.PhaseOpened,
        turns.PhaseClosing,
        turns.DeadlineMoved,
        attendance.GangDone,
    ),
    *(events.TurnCame, events.Automatic, events.Planned, events.PlanExplained, events.AutopilotSet),
    *(creation.CreationEvent, players.PlayerEvent, trading.Traded, trading.Wielded, advancement.XpGained),
    *(houserules.RulesProposed, houserules.RemovalTried, houserules.RulesAdopted, aftermath.AdvancesDue),
    *(rosters.SheetRead, rosters.SecretsExported, rosters.SheetChecked, arrival.GangImported),
    *(rulings.Ruled, rulings.RuledInSecret, rulings.Awarded, rulings.SettingsChanged, rulings.Peeked),
    arrival.TurnedAway,
)


class UnderhiveChronicler(Chronicler):
    template = "games/underhive/chronicle/chronicle.html"

    def __init__(self, ctx: Context) -> None:
        super().__init__(ctx)
        self._ratings: list[tuple[str, dict[int, int]]] = []

    def is_administration(self, event: Event) -> bool:
        return isinstance(event, ADMINISTRATION)

    def chapter_opened_by(self, event: Event) -> str | None:
        if isinstance(event, turns.PhaseOpened) and event.phase == "assessment":
            return f"Turn {event.number}"
        return None

    def ends_fight(self, event: Event) -> bool:
        return isinstance(event, events.BattleEnded)

    def note(self, event: Event, shown: Message) -> Upload | None:
        match event:
            case ending.TurnClosed():
                ratings = {gang: rating for gang, rating, _ in event.standings}
                self._ratings.append((str(event.number), ratings))
                return shown.upload
            case turns.MapUpdated():
                return shown.upload
            case events.BattleEnded() if battle := self.ctx.find(Battle, event.battle):
                return field_picture(self.ctx, battle, public=True)
        return None

    def part_played(self, member: Member) -> str:
        gang = next(filter(None, (self.ctx.find(Gang, id) for id in member.teams)), None)
        if gang is None:
            return "a player"
        return f"{'the boss' if gang.boss == member.id else 'a player'} of {gang.name}"

    def values(self, draw: Callable[[Upload], Any], *, up_to_date: bool) -> dict[str, Any]:
        ctx = self.ctx
        # A story with no campaign turns has no ratings to chart.
        gangs = {gang.id: gang for gang in ctx.all(Gang) if gang.boss and self._ratings}
        now = [("Now", {id: rating(ctx, gang) for id, gang in gangs.items()})] if up_to_date else []
        moments = self._ratings + now
        ratings = [{id: value for id, value in each.items() if id in gangs} for _, each in moments]
        standings = sorted(ratings[-1].items(), key=lambda pair: -pair[1]) if ratings else []
        places = {id: place for place, id in enumerate(gangs)}
        return {
            "chart": chart.plot([label for label, _ in moments], ratings),
            "standings": [_standing(ctx, gangs[id], value, places[id]) for id, value in standings],
            "map": draw(map_picture(ctx, Viewer())) if up_to_date and hexes.sector_of(ctx) else None,
        }


def _standing(ctx: Context, gang: Gang, value: int, place: int) -> dict[str, Any]:
    """Return a gang's row, in its map colour. When colours run out, its line is dashed."""
    map_state = hexes.map_state_of(ctx, gang.id)
    repeats, colour = divmod(map_state.colour if map_state else place, len(COLOURS))
    return {
        "id": gang.id,
        "name": gang.name,
        "house": ctx.catalogue.houses[gang.house].name,
        "rating": f"{value:,}",
        "colour": COLOURS[colour],
        "dashes": DASHES[repeats % len(DASHES)],
    }
