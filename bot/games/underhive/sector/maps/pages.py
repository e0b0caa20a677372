"""The map, as each viewer may see it."""

from collections.abc import Sequence

from bot.core.dispatch import case_of
from bot.games.underhive.context import Context, View
from bot.games.underhive.sector.maps import actions, places
from bot.games.underhive.sector.maps.layout import Marker
from bot.games.underhive.sector.maps.picture import SectorPicture
from bot.games.underhive.words import name_of
from bot.ui.messages import SELECT_LIMIT, Button, Message, Page, Select, SelectOption, lines
from bot.ui.rendering import render_reply
from bot.ui.text import escape, small
from rules.audience import Viewer
from rules.underhive.catalogue import Card
from rules.underhive.sector import grid, hexes
from rules.underhive.sector.cards.records import in_play
from rules.underhive.sector.hexes import Hex
from rules.underhive.sector.maps import known_map
from rules.underhive.sector.records import current_turn

PAN = 3
COMPASS = {"◀": (-PAN, 0), "▲": (0, -PAN), "▼": (0, PAN), "▶": (PAN, 0)}


def markers(ctx: Context) -> tuple[Marker, ...]:
    """Return a marker for each prize that has a hex. The map shows hazards and forces by itself."""
    return tuple(
        Marker(played.spot, _icon(card), f"{card.credits} cr" if card.credits else card.name)
        for played, card in in_play(ctx)
        if played.spot and card.goal
    )


def _icon(card: Card) -> str:
    if card.goal != "hold":
        return "target"
    return "wagon" if card.force else "star"


def picture(ctx: Context, viewer: Viewer, centre: str = "", radius: int = 2) -> SectorPicture:
    return _titled(ctx, viewer, known_map.map_known_to(ctx, viewer, centre, radius))


def _titled(ctx: Context, viewer: Viewer, known: known_map.KnownMap) -> SectorPicture:
    turn = current_turn(ctx)
    whose = "GM's eyes only" if viewer.all_seeing else "private" if viewer.keys else ""
    parts = (ctx.campaign.name, turn and f"turn {turn.number}", whose)
    return SectorPicture(" · ".join(str(part) for part in parts if part), known, markers(ctx))


def map_button(ctx: Context) -> list[Button]:
    return [Button("Map", ShowMap())] if hexes.sector_of(ctx) else []


def recorded_picture(view: View, when: str, recorded: known_map.KnownMap) -> SectorPicture:
    """Return the map that an event holds. The log leaves out the markers, which would be today's."""
    title = f"{view.ctx.campaign.name} · {when}"
    return SectorPicture(title, recorded.named(view.ctx.named), markers(view.ctx) if view.live else ())


def public_map(view: View, text: str, buttons: Sequence[Button] = (), centre: str = "") -> Message:
    """Return a post with the public map. The log has only its text, since it would draw today's map."""
    if not view.live:
        return Message(text)
    return Message(text, [*buttons, Button("My map", ShowMap())], picture(view.ctx, Viewer(), centre))


class ShowMap(Page, tag="ShowMap"):
    # Working out what is known of a large sector takes long enough to hold up other commands.
    heavy = True
    centre: str = ""
    public: bool = False
    picked: tuple[str, ...] = ()
    whole: bool = False

    def show(self, ctx: Context) -> Message:
        typed = self.picked[0] if self.picked else self.centre
        here = places.find(ctx, typed) if typed else None
        viewer = Viewer() if self.public else ctx.viewer
        if here:
            caption, compass = self._caption(ctx, here), self._compass(ctx, here)
            return Message(caption, compass, picture(ctx, viewer, here.spot))
        names = {each.spot: each.name for each in places.named_hexes(ctx)}
        mine = [each.base for id in ctx.viewer.keys if (each := hexes.map_state_of(ctx, id))]
        spots = list(dict.fromkeys([*(spot for spot in mine if spot in names), *names]))[:SELECT_LIMIT]
        options = [SelectOption(spot, names[spot], spot) for spot in spots]
        closer = Select("Look closer at…", ShowMap("", self.public), options)
        own = known_map.own_gang(ctx, viewer)
        if own and not self.whole:
            note = "Lit hexes are in reach, on foot or by Maglev. Only you can see this."
            return Message(
                lines(f"### Around {name_of(ctx, own.gang)}", small(note)),
                [closer, Button("Whole sector", ShowMap(whole=True))],
                _titled(ctx, viewer, known_map.map_around_gang(ctx, viewer, own)),
            )
        back = [Button("My land", ShowMap())] if own else []
        note = "What everyone can see." if self.public else "With what you know. Only you can see this."
        return Message(lines("### The sector", small(note)), [closer, *back], picture(ctx, viewer))

    def _caption(self, ctx: Context, here: Hex) -> str:
        parties = hexes.crowd(ctx).get(here.spot, {})
        land = known_map.known_land(ctx, here, ctx.viewer) and ctx.catalogue.lands[here.land]
        lined = [line.name for line in hexes.require_sector(ctx).lines if here.spot in line.spots]
        return lines(
            f"### {here.spot}",
            None if self.public else escape(places.about(ctx, here)),
            small(escape(f"Income {land.income}. {land.text}")) if land and not self.public else None,
            f"**Maglev** {escape(', '.join(lined))}" if lined else "",
            (
                f"**{name_of(ctx, gang)}** {escape(', '.join(each.name for each in party))}"
                for gang, party in parties.items()
            ),
        )

    def _compass(self, ctx: Context, here: Hex) -> list[Button]:
        sector, (column, row) = hexes.require_sector(ctx), grid.place(here.spot)
        pans = []
        for label, (across, down) in COMPASS.items():
            to_column = max(0, min(column + across, sector.columns - 1))
            to_row = max(0, min(row + down, sector.rows - 1))
            if (spot := grid.name(to_column, to_row)) != here.spot:
                pans.append(Button(label, ShowMap(spot, self.public)))
        return [*pans, Button("Whole sector", ShowMap("", self.public, whole=True))]


@case_of(render_reply)
def reply_to_see_everything(action: actions.SeeEverything, ctx: Context) -> Message:
    centre = places.find(ctx, action.centre).spot if action.centre else ""
    everything = picture(ctx, Viewer(all_seeing=True), centre)
    return Message("### The sector, with every hex that has been rolled", upload=everything)
