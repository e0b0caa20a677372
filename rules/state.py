"""All the records of one campaign.

Records never change, and a fork shares them with its origin, so forking costs almost nothing and
an abandoned fork leaves no trace. Ids are unique across the campaign and are never used again.
"""

from collections.abc import Callable, Collection, Hashable, Iterable
from typing import Any, ClassVar, Literal, Self, TypeVar

from rules.errors import Refusal
from rules.references import Id, name_of
from rules.value import Stored

Life = Literal["alive", "dead", ""]


class Record(Stored):
    """One stored thing. Its tag and fields are stored, so changing either needs an upgrade step."""

    # By tag. Filled when the bot is wired.
    known: ClassVar[dict[str, type["Record"]]] = {}
    stored_tag: ClassVar[str]
    table: ClassVar[str] = "facts"
    undoable: ClassVar[bool] = True
    # The field that holds the id of whatever this record belongs to.
    parent_field: ClassVar[str] = ""

    id: int

    def __init_subclass__(cls, tag: str = "") -> None:
        super().__init_subclass__()
        cls.stored_tag = tag

    @property
    def parent(self) -> int | None:
        """What `State.under` finds this record by."""
        return getattr(self, self.parent_field) if self.parent_field else None

    @property
    def scope(self) -> int:
        """The gang, battle or other record in whose history a change to this one counts."""
        return self.parent or self.id

    @property
    def address(self) -> int | str:
        """What other records refer to this one by."""
        return self.id

    @property
    def life(self) -> Life:
        """Whether this is a living or a dead character. Empty for any other record."""
        return ""

    @property
    def live_scene(self) -> str | None:
        """The key of this record's scene, if it is a battle, a turn or the like that is not over."""
        return None

    def unmade(self) -> Self | None:
        """Return what is left when the making of this record is undone."""
        return None


class Attached(Record, tag="Attached"):
    """Something about the record `subject`, whose scope is `history`."""

    parent_field = "subject"
    subject: Id
    history: Id

    @property
    def scope(self) -> int:
        return self.history


# Ids from here up are for records whose very existence is a secret.
FIRST_SECRET_ID = 2**30


class SecretIds(Record, tag="SecretIds"):
    """The last secret id that was used. Its own id is `FIRST_SECRET_ID`."""

    undoable = False

    last: int


R = TypeVar("R", bound=Record)
T = TypeVar("T")
Families = dict[int | None, list[int]]


def _by_parent(records: Iterable[Record]) -> Families:
    families: Families = {}
    for record in records:
        families.setdefault(record.parent, []).append(record.id)
    return families


def _regrouped(families: Families, old: Record | None, new: Record | None) -> Families:
    if old and new and old.parent == new.parent:
        return families
    families = dict(families)
    if old:
        families[old.parent] = [other for other in families[old.parent] if other != old.id]
    if new:
        families[new.parent] = sorted([*families.get(new.parent, ()), new.id])
    return families


class State:
    """Records by kind and id, in the order that they were made."""

    def __init__(self, origin: "State | None" = None) -> None:
        self._records: dict[type, dict[int, Any]] = dict(origin._records) if origin else {}
        self._derived: dict[type, dict[Hashable, Any]] = dict(origin._derived) if origin else {}
        self._owned: set[type] = set()
        self.next_id: int = origin.next_id if origin else 1
        self.before: dict[tuple[type[Record], int], Record | None] = {}

    @classmethod
    def of(cls, records: Iterable[Record], next_id: int) -> "State":
        state = State()
        state.next_id = next_id
        for record in records:
            state._records.setdefault(type(record), {})[record.id] = record
        state._derived = {kind: {} for kind in state._records}
        return state

    def __len__(self) -> int:
        return sum(map(len, self._records.values()))

    def __bool__(self) -> bool:
        return True

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id - 1

    def skip_ids_to(self, id: int) -> None:
        self.next_id = id

    def find(self, kind: type[R], id: int | None) -> R | None:
        records = self._records.get(kind)
        return None if records is None or id is None else records.get(id)

    def get(self, kind: type[R], id: int | None) -> R:
        try:
            return self._records[kind][id]  # type: ignore[index, no-any-return]
        except KeyError:
            raise Refusal(f"That {kind.__name__.lower()} is no longer there.") from None

    def all(self, kind: type[R]) -> Collection[R]:
        return self._records.get(kind, {}).values()

    def first(self, kind: type[R]) -> R | None:
        return next(iter(self.all(kind)), None)

    def everything(self) -> list[Record]:
        kinds: list[type[Record]] = sorted(self._records, key=lambda kind: kind.__name__)
        return [each for kind in kinds for each in self.all(kind)]

    def kinds(self, family: type[R]) -> list[type[R]]:
        """Return the subclasses of `family` of which this state has held records."""
        return [kind for kind in self._records if issubclass(kind, family)]

    def derived(self, kind: type[R], derive: Callable[[Collection[R]], T]) -> T:
        """Return `derive(self.all(kind))`, which forks share until one of those records changes.

        `derive` is a module's own function, that looks at nothing else. Nobody may change what it gives.
        """
        known: dict[Hashable, T] = self._derived.get(kind, {})
        if derive not in known:
            known[derive] = derive(self.all(kind))
        return known[derive]

    def under(self, kind: type[R], parent: int | None) -> list[R]:
        """Return the records of one kind that belong to `parent`, oldest first."""
        records = self._records.get(kind, {})
        return [records[id] for id in self.derived(kind, _by_parent).get(parent, ())]

    def derived_under(self, kind: type[R], parent: int, derive: Callable[..., T], *args: Hashable) -> T:
        """As `derived`, for `derive(self.under(kind, parent), *args)`."""
        known: dict[Hashable, T] = self._derived.get(kind, {})
        if (key := (derive, parent, *args)) not in known:
            known[key] = derive(self.under(kind, parent), *args)
        return known[key]

    def first_under(self, kind: type[R], parent: int | None) -> R | None:
        return next(iter(self.under(kind, parent)), None)

    def record(self, id: int) -> Record | None:
        """Return the named record with this id, whatever its kind."""
        found = (records.get(id) for records in self._records.values())
        return next((each for each in found if each and name_of(each)), None)

    def named(self, id: int) -> str | None:
        """Return the name of whatever has this id."""
        return name_of(self.record(id)) or None

    def put(self, record: R) -> R:
        self._set(type(record), record.id, record)
        return record

    def drop(self, *records: Record) -> None:
        for record in records:
            self._set(type(record), record.id, None)

    def changes(self) -> list[tuple[Record | None, Record | None]]:
        """Return each changed record as it was when this state was forked, and as it is now."""
        pairs = ((old, self.find(kind, id)) for (kind, id), old in self.before.items())
        return [(old, new) for old, new in pairs if old != new]

    def _set(self, kind: type[Record], id: int, new: Record | None) -> None:
        if kind not in self._owned:
            self._owned.add(kind)
            self._records[kind] = dict(self._records.get(kind, {}))
        records = self._records[kind]
        old = records.get(id)
        self.before.setdefault((kind, id), old)
        if new is None:
            records.pop(id, None)
        elif old is None and records and id < next(reversed(records)):
            self._records[kind] = dict(sorted({**records, id: new}.items()))
        else:
            records[id] = new
        families = self._derived.get(kind, {}).get(_by_parent)
        self._derived[kind] = {} if families is None else {_by_parent: _regrouped(families, old, new)}
