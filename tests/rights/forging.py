"""Buttons that nobody was offered."""

import json
from dataclasses import fields

from pydantic_core import to_jsonable_python

from tests.rights.scene import TAP

ODD_NUMBERS = (0, -1, 999, 10**6, 2**31 - 1, 2**31, 2**63)
ODD_TEXTS = ("", " ", "\0", "\ud800", "-1", "²", "999999", "#1", "zz", "Grub", "Dogs", "Beast", "@everyone")


def values_of(request):
    return [to_jsonable_python(getattr(request, each.name), bytes_mode="hex") for each in fields(request)]


def button(campaign, name, values):
    return TAP, {"custom_id": json.dumps([campaign, name, *values]), "component_type": 2}


def variations(values, ids):
    """Return these values with each in turn swapped for something odd, or for some other record's id."""
    numbers = (*ODD_NUMBERS, *ids)
    for at, value in enumerate(values):
        match value:
            case bool():
                others = [not value]
            case list():
                others = [[], *([each] for each in (*numbers, *ODD_TEXTS))]
            case _:
                others = [None, *numbers, *ODD_TEXTS]
        yield from ([*values[:at], other, *values[at + 1 :]] for other in others)
