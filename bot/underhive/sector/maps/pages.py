"""The map, as each viewer may see it."""

from collections.abc import Sequence

from bot.store.history import History
from bot.store.visit import Visit
from bot.threads import in_thread
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Pick, Select, lines
from bot.ui.telling import Voice, reply
from bot.ui.text import escape, small
from bot.underhive.sector.maps import actions, places
from bot.underhive.sector.maps.picture import SectorPicture
from bot.underhive.words import name_of
from rules.audience import Viewer
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.maps import survey
from rules.underhive.sector.records import current_turn

PAN = 3
COMPASS = {"◀": (-PAN, 0), "▲": (0, -PAN), "▼": (0, PAN), "▶": (PAN, 0)}


def picture(visit: Visit, viewer: Viewer, centre: str = "", radius: int = 2) -> SectorPicture:
    turn = current_turn(visit)
    whose = "GM's eyes only" if viewer.all_seeing else "private" if viewer.keys else ""
    parts = (visit.campaign.name, turn and f"turn {turn.number}", whose)
    return SectorPicture(
        " · ".join(str(part) for part in parts if part), survey.survey(visit, viewer, centre, radius)
    )


def map_button(visit: Visit) -> list[Button]:
    return [Button("Map", ShowMap())] if hexes.sector_of(visit) else []


def public_map(voice: Voice, text: str, buttons: Sequence[Button] = (), centre: str = "") -> Message:
    """The log keeps the words of such a post, since a picture drawn later would show a later map."""
    if not voice.live:
        return Message(text)
    return Message(text, [*buttons, Button("My map", ShowMap())], picture(voice.visit, Viewer(), centre))


class ShowMap(Page):
    centre: str = ""
    public: bool = False
    picked: tuple[str, ...] = ()

    async def open(self, visit: Visit, history: History) -> Message:
        """Surveying a large sector takes long enough to hold up other commands."""
        return await in_thread(self.show, visit)

    def show(self, visit: Visit) -> Message:
        typed = self.picked[0] if self.picked else self.centre
        here = places.find(visit, typed) if typed else None
        drawn = picture(visit, Viewer() if self.public else visit.viewer, here.spot if here else "")
        if here:
            return Message(self._caption(visit, here), self._compass(visit, here), drawn)
        sights = {each.spot: each.name for each in places.sights(visit)}
        mine = [each.base for id in visit.viewer.keys if (each := hexes.foothold_of(visit, id))]
        spots = list(dict.fromkeys([*(spot for spot in mine if spot in sights), *sights]))[:SELECT_LIMIT]
        closer = Select(
            "Look closer at…", ShowMap("", self.public), [Pick(spot, sights[spot], spot) for spot in spots]
        )
        note = "What everyone can see." if self.public else "With what you know. Only you can see this."
        return Message(lines("### The sector", small(note)), [closer], drawn)

    def _caption(self, visit: Visit, here: Hex) -> str:
        parties = hexes.crowd(visit).get(here.spot, {})
        land = survey.known_land(visit, here, visit.viewer) and visit.catalogue.lands[here.land]
        lined = [line.name for line in hexes.require_sector(visit).lines if here.spot in line.spots]
        return lines(
            f"### {here.spot}",
            None if self.public else escape(places.about(visit, here)),
            small(escape(f"Income {land.income}. {land.text}")) if land and not self.public else None,
            f"**Maglev** {escape(', '.join(lined))}" * bool(lined),
            (
                f"**{name_of(visit, gang)}** {escape(', '.join(each.name for each in party))}"
                for gang, party in parties.items()
            ),
        )

    def _compass(self, visit: Visit, here: Hex) -> list[Button]:
        sector, (column, row) = hexes.require_sector(visit), grid.place(here.spot)
        steps = {
            label: grid.name(
                max(0, min(column + across, sector.columns - 1)), max(0, min(row + down, sector.rows - 1))
            )
            for label, (across, down) in COMPASS.items()
        }
        pans = [
            Button(label, ShowMap(spot, self.public)) for label, spot in steps.items() if spot != here.spot
        ]
        return [*pans, Button("Whole map", ShowMap("", self.public))]


@reply.register
def _(action: actions.SeeEverything, visit: Visit) -> Message:
    centre = places.find(visit, action.centre).spot if action.centre else ""
    return Message(
        "### The sector, with every hex that has been rolled",
        (),
        picture(visit, Viewer(all_seeing=True), centre),
    )
