"""The finale's moving picture: who held what, turn by turn."""

from dataclasses import replace

from bot.games.underhive.sector.maps import timelapse
from bot.games.underhive.sector.maps.picture import ALT_LIMIT, SectorPicture
from bot.store.posts import Upload
from bot.ui.text import clip
from rules.underhive.sector.maps.known_map import KnownMap
from rules.underhive.sector.season_records import TurnResult


class SeasonTimeLapse(Upload, tag="SeasonTimeLapse"):
    """Each turn's borders are drawn on the terrain of `survey`, the public map at the end."""

    filename = "season.webp"
    title: str
    survey: KnownMap
    results: tuple[TurnResult, ...]

    @property
    def alt(self) -> str:
        first, last = self.results[0], self.results[-1]
        changes = (
            f"{each.name} goes from {len(first.land.get(each.gang, ()))} hexes "
            f"to {len(last.land.get(each.gang, ()))}."
            for each in self.survey.banners
            if not each.force
        )
        return clip(" ".join([f"Time-lapse of turns {first.number} to {last.number}.", *changes]), ALT_LIMIT)

    def render(self) -> bytes:
        frames = [SectorPicture(f"{self.title} · turn {it.number}", self._map_at(it)) for it in self.results]
        return timelapse.animate(frames)

    def _map_at(self, result: TurnResult) -> KnownMap:
        known = {each.gang for each in self.survey.banners}
        owners = {spot: gang for gang, spots in result.land.items() if gang in known for spot in spots}
        plots = tuple(
            replace(
                plot, owner=owners.get(plot.spot), claimant=None, contested=False, hazard=False, parties=()
            )
            for plot in self.survey.plots
        )
        held = [plot.owner for plot in plots if plot.ground == "blank"]
        banners = tuple(
            replace(each, territories=held.count(each.gang)) for each in self.survey.banners if not each.force
        )
        return replace(self.survey, turn=result.number, marked=plots, banners=banners, moves=())
