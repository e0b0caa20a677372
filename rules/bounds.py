"""What a stored field may hold. Bounds are checked when a record is saved, loaded, imported or put back.

A bound may only ever widen, since all that a release could store has to load.
"""

from typing import TYPE_CHECKING, Annotated, Any

from annotated_types import Interval

from rules.references import SafeText

# Importing pydantic would slow `hivepost roll`.
if TYPE_CHECKING:
    from pydantic import ValidationError


class _ScenePattern:
    def __get_pydantic_core_schema__(self, source: type, handler: Any) -> Any:
        return handler(source) | {"pattern": r"^[a-z]+:[0-9]{1,10}$"}


# Far above any that play gives, and low enough that sums of them still fit a post.
LARGEST = 10**9

Count = Annotated[int, Interval(ge=0, le=LARGEST)]
Positive = Annotated[int, Interval(ge=1, le=LARGEST)]
Signed = Annotated[int, Interval(ge=-LARGEST, le=LARGEST)]
# For a number that decides how many dice are thrown, or how often a loop runs.
Few = Annotated[int, Interval(ge=0, le=10_000)]
Metres = Annotated[float, Interval(ge=-LARGEST, le=LARGEST)]
# Seconds since 1970. The times of a paused campaign are just past 10**12.
Moment = Annotated[int, Interval(ge=0, le=2 * 10**12)]
HourOfDay = Annotated[int, Interval(ge=0, le=23)]
Scene = Annotated[SafeText, _ScenePattern()]


def first_fault(error: "ValidationError") -> str:
    """Return the field that is out of bounds and why, such as "turn_days (input should be ...)"."""
    fault = error.errors(include_url=False, include_input=False)[0]
    path = ".".join(part[:40] for part in fault["loc"][:6] if isinstance(part, str))
    return f"{path or 'contents'} ({fault['msg'][:1].lower()}{fault['msg'][1:120]})"
