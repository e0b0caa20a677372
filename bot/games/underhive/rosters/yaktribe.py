"""From YakTribe's JSON export of a gang to rows like a sheet's."""

import json
from typing import Any

from bot.games.underhive.rosters import columns, labels
from bot.games.underhive.rosters.grid import Workbook
from rules.errors import Refusal
from rules.names import tidy

_NOT_A_GANG = (
    "That is a JSON file, but not a gang as YakTribe exports it. Send that export, a CSV or an .xlsx."
)


def read(text: str) -> Workbook:
    """Return a row for each fighter, and then the gang's own fields as labels."""
    left_out: dict[str, None] = {}
    try:
        whole = json.loads(text)
        gang = whole.pop("gang", whole)
        fighters = gang.pop("gangers" if "gangers" in gang else "fighters")
        keys = list(dict.fromkeys(key for each in fighters for key in each))
        if len(keys) > columns.MOST_COLUMNS:
            raise Refusal(_NOT_A_GANG)
        rows = [keys, *([_text(key, each.get(key), left_out) for key in keys] for each in fighters)]
        for key, value in (whole | gang).items():
            label = {"name": "gang", "type": "house"}.get(key, key)
            if value and labels.field_of(label):
                rows += [[], [f"{label}:", _text(key, value, left_out)]]
            elif value:
                left_out[key] = None
    except json.JSONDecodeError as error:
        raise Refusal(f"That JSON file is damaged at line {error.lineno}. Export it again.") from None
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise Refusal(_NOT_A_GANG) from None
    listed = ", ".join(tidy(key[:40]) for key in list(left_out)[: columns.MOST_COLUMNS])
    return Workbook(rows, marks=(f"These fields are left out: {listed}.",) if left_out else ())


def _text(key: str, value: Any, left_out: dict[str, None]) -> str:
    if isinstance(value, list):
        return "\n".join(_text(key, each, left_out) for each in value)
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    left_out |= dict.fromkeys(f"{key}.{each}" for each in value if each not in ("name", "qty"))
    name, copies = value.get("name", ""), str(value.get("qty", 1))
    return str(name) if copies == "1" else f"{name} x{copies}"
