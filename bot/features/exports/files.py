"""An export as a file: versioned JSON with a checksum, and gzipped when it is too large for Discord."""

import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import PydanticSerializationError, from_json, to_json

from bot.runtime import paced_json
from bot.runtime.paced_json import paced
from bot.store.upgrades import VERSION, Upgrade
from rules.bounds import first_fault
from rules.errors import Refusal
from rules.tagged import adapter

T = TypeVar("T")

CAMPAIGN = "hivepost-campaign"
LOG = "hivepost-log"

MOST_SENT = 10 * 2**20
MOST_UNPACKED = 48 * 2**20
# Small values cost far more in memory than in a file, so they are counted before they are read.
MOST_VALUES = 5_000_000

_SORTED = json.JSONEncoder(sort_keys=True, separators=(",", ":"))
_GZIP = b"\x1f\x8b"

Document = dict[str, Any]


def pack(format: str, contents: Document) -> bytes:
    """Lay plain JSON data out with a line for each record and entry.

    Those come from iterators, and only their text is kept.
    """
    fields, summed = [], {}
    for key, value in ({"format": format, "version": VERSION} | contents).items():
        if isinstance(value, Iterator):
            parts = [(paced_json.dumps(each), _canonical(each)) for each in value]
            fields.append(b'"%s": [\n%s\n]' % (key.encode(), b",\n".join([text for text, _ in parts])))
            summed[key] = [canonical for _, canonical in parts]
        else:
            fields.append(b'"%s": %s' % (key.encode(), to_json(value)))
            summed[key] = [_canonical(value)]
    fields.append(b'"checksum": %s' % to_json(_digest(summed)))
    return gzip_if_large(b"{\n%s\n}\n" % b",\n".join(fields))


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _dump_each(value: object) -> list[bytes]:
    return [paced_json.dumps(each) for each in _items(value)]


def _read_json(text: str) -> Any:
    """Parse JSON. Unlike `from_json`, this lets other threads run, at each call of the hook."""
    document = json.loads(text, object_hook=paced, parse_constant=partial(from_json, allow_inf_nan=False))
    # Writing it again finds what Postgres would refuse: half a character, or nesting too deep.
    for value in document.values() if isinstance(document, dict) else ():
        _dump_each(value)
    return document


def gzip_if_large(data: bytes) -> bytes:
    return data if len(data) <= MOST_SENT else gzip.compress(data, 6)


def ending(data: bytes) -> str:
    return ".json.gz" if data.startswith(_GZIP) else ".json"


def unpack(data: bytes, *, scale: int = 1) -> Document:
    """Read an export of this version or an older one. `scale` raises the limits, away from the bot."""
    most = MOST_UNPACKED * scale
    if not data:
        raise Refusal("That file is empty. Download it again.")
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(most + 1)
        except (EOFError, OSError, zlib.error):
            raise Refusal("That .gz file is damaged or cut short. Download it again.") from None
    if len(data) > most or values_in(data) > MOST_VALUES * scale:
        raise Refusal(
            f"That export is too large: the most is {most // 2**20} MB unpacked, "
            f"holding {MOST_VALUES * scale:,} values."
        )
    try:
        document = _read_json(data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("That file isn't UTF-8 text. Use the .json file as /campaign export gave it.") from None
    except (ValueError, RecursionError, PydanticSerializationError) as error:
        raise Refusal(f"That file isn't whole JSON ({error}). Use it as /campaign export gave it.") from None
    if not isinstance(document, dict) or document.get("format") not in (CAMPAIGN, LOG):
        raise Refusal("That file isn't a Hivepost export. Make one with /campaign export.")
    version = document.get("version")
    if not isinstance(version, int) or version < 1:
        raise unreadable("its version")
    if version > VERSION:
        raise Refusal("That export was made by a newer Hivepost. This one has to be upgraded to read it.")
    return document


def upgraded(document: Document) -> Document:
    """Return an export in today's shapes. Its checksum holds only for the original, which is left alone."""
    versions = range(document["version"] + 1, VERSION + 1)
    if not versions:
        return document
    parts = [key for key in ("records", "journal", "undo") if isinstance(document.get(key), list)]
    copy = {key: [paced_json.loads(each.decode()) for each in _dump_each(document[key])] for key in parts}
    for upgrade in map(Upgrade, versions):
        for key, lines in copy.items():
            for line in (paced(each) for each in lines if isinstance(each, dict)):
                try:
                    if key == "records":
                        upgrade.record(line.get("kind"), line.get("state"))
                    elif key == "undo":
                        upgrade.patch(line.get("patch"))
                    else:
                        upgrade.values(line.get("told"))
                except (AttributeError, LookupError, TypeError, ValueError):
                    raise unreadable(f"its {key}") from None
    return document | copy | {"version": VERSION}


def values_in(data: bytes) -> int:
    """Count a file's values without reading it. Commas and brackets in text count too."""
    return sum(map(data.count, (b",", b"[", b"{")))


def checksum(document: Document) -> str:
    """Hash the data, whatever its spacing and order of keys. This finds accidents, not forgeries."""
    return _digest({key: map(_canonical, _items(document[key])) for key in document.keys() - {"checksum"}})


def _digest(canonical: Mapping[str, Iterable[bytes]]) -> str:
    digest = hashlib.sha256()
    for key in sorted(canonical):
        for line in chain([_canonical(key)], canonical[key]):
            digest.update(paced(line) + b"\n")
    return digest.hexdigest()


def _canonical(value: object) -> bytes:
    return paced_json.dumps(value, lambda part: _SORTED.encode(part).encode(), sort_keys=True)


def is_unchanged(document: Document) -> bool:
    return document.get("checksum") == checksum(document)


def parse(kind: type[T], data: object, what: str) -> T:
    try:
        parsed: T = adapter(kind).validate_python(paced(data))
    except ValidationError as error:
        raise unreadable(f"{what}: {first_fault(error)}") from None
    except (KeyError, TypeError, ValueError, Refusal):
        raise unreadable(what) from None
    return parsed


def listed(document: Document, key: str) -> list[Any]:
    if not isinstance(found := document.get(key), list):
        raise unreadable(f"its {key}")
    return found


def unreadable(what: str) -> Refusal:
    return Refusal(f"That export is damaged, or from a newer Hivepost: this one can't read {what}.")
