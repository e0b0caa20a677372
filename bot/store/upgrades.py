"""The steps that bring data from an older version into today's shapes.

To change a stored field, add a version to `STEPS`, and a migration that calls `upgrade_tables` with it.
That serves the database and its backups. Exports take the same steps as they are read.
"""

from collections.abc import Callable, Iterator
from typing import Any

from rules.value import Value

Fields = dict[str, Any]


class Step(Value):
    """A change to one field of the record, event or other tagged value that has `tag`.

    Dots in `path` lead into nested values that have no tag of their own, and `*` is every item.
    """

    tag: str
    path: str

    def change(self, fields: Fields, name: str) -> None:
        raise NotImplementedError


class Rename(Step):
    to: str

    def change(self, fields: Fields, name: str) -> None:
        if name in fields:
            fields[self.to] = fields.pop(name)


class Reshape(Step):
    convert: Callable[[Any], Any]

    def change(self, fields: Fields, name: str) -> None:
        if name in fields:
            fields[name] = self.convert(fields[name])


class Default(Step):
    """Fills in a field that older data lacks."""

    value: Any

    def change(self, fields: Fields, name: str) -> None:
        fields.setdefault(name, self.value)


# Where version 2 kept a map of the sector.
_SURVEYS = {
    "TurnClosed": "news.survey",
    **dict.fromkeys(("MapUpdated", "SeasonEnded", "SeasonTimeLapse", "SectorPicture"), "survey"),
}

# The steps that lead to each version, in order. Those of a released version never change.
STEPS: dict[int, tuple[Step, ...]] = {
    2: (
        *(
            Rename(tag, "fray", "encounter")
            for tag in ("Sheet", "ArkSheet", "HellSheet", "Hero", "WarpSheet")
        ),
        *(Rename(tag, "fray", "encounter") for tag in ("FrayStillWaits", "FrayTurnCame", "HeroMoment")),
        Rename("HeroMoment", "before.*.fray", "encounter"),
        *(Rename(tag, "deed", "action") for tag in ("Apply", "Declared", "HeroMoment")),
    ),
    3: (
        Rename("Battle", "scuffle", "lone_attack"),
        Rename("Battle", "heard", "last_order_round"),
        Rename("TurnCame", "hushed", "unpinged"),
        Rename("HeroMoment", "openings", "chances"),
        Rename("HeroMoment", "struck", "involved_checksum"),
        Rename("HeroMoment", "settled", "fight_checksum"),
        Rename("HeroPointsOffered", "moment", "latest_action"),
        Rename("HeroPointsOffered", "offers.*.opening", "chance"),
        Rename("HeroPointsSpent", "opening", "chance"),
        *(Rename(tag, f"{path}.banners", "gangs") for tag, path in _SURVEYS.items()),
        *(Rename(tag, path, "known_map") for tag, path in _SURVEYS.items()),
    ),
}
VERSION = max(STEPS)


class Upgrade:
    """Applies one version's steps to JSON data, in place."""

    def __init__(self, version: int) -> None:
        self.steps: dict[str, list[Step]] = {}
        for step in STEPS[version]:
            self.steps.setdefault(step.tag, []).append(step)

    def values(self, data: Any) -> None:
        """Upgrade every tagged value at any depth, the innermost first."""
        for each in _items(data):
            self.values(each)
        if isinstance(data, dict) and "tag" in data:
            self._apply(data["tag"], data)

    def record(self, kind: object, state: Any, *, whole: bool = True) -> None:
        self.values(state)
        self._apply(kind, state, whole=whole)

    def patch(self, changes: Any) -> None:
        """Upgrade an undo patch. It has all of a deleted record, but only the changed fields of any other."""
        for change in _items(changes):
            if isinstance(change, dict) and isinstance(old := change.get("old"), dict):
                self.record(change.get("kind"), old, whole="id" in old)

    def _apply(self, tag: object, data: Any, *, whole: bool = True) -> None:
        for step in self.steps.get(str(tag), ()):
            *route, name = step.path.split(".")
            if whole or route or not isinstance(step, Default):
                for fields in _follow(data, route):
                    step.change(fields, name)


def _items(data: Any) -> list[Any]:
    if isinstance(data, dict):
        return list(data.values())
    return data if isinstance(data, list) else []


def _follow(data: Any, route: list[str]) -> Iterator[Fields]:
    if route and route[0] == "*":
        for each in _items(data):
            yield from _follow(each, route[1:])
    elif isinstance(data, dict):
        yield from _follow(data.get(route[0]), route[1:]) if route else [data]
