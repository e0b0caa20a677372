"""The journal's events as they are stored: JSON, compressed by zlib with a preset dictionary.

An entry is too short to compress by itself, and Postgres compresses no row under 2 kB.
"""

import zlib
from typing import Any

from bot.runtime import paced_json
from rules.errors import Refusal

# Text that is common in events, with the commonest last. No stored entry can be read without these very
# bytes, so they never change, whatever becomes of the events that they quote.
_DICTIONARY = (
    b'{"event":{"tag":"Sealed","seal":1,"hidden":false,"digest":"'
    b'{"event":{"tag":"PhaseOpened","turn":1,"number":1,"phase":"assessment","closes":1,"players":['
    b'{"event":{"tag":"Asked","choice":{"id":1,"owner":1,"question":{"tag":"'
    b'"},"options":[{"key":"","label":""}],"default":"","history":1,"scene":"'
    b'{"event":{"tag":"Traded","holder":1,"item":"","price":1,"credits":1,"land":"","spot":"'
    b'{"event":{"tag":"XpGained","fighter":1,"amount":1,"advances_due":'
    b'{"event":{"tag":"SheetAmended","sheet":1,"fact":"'
    b'{"event":{"tag":"FrayTurnCame","encounter":1,"step":1,"round":1,"up":[[1]],"by":1},"scene":"fray:'
    b'{"event":{"tag":"StatTested","character":1,"outcome":{"total":1,"passed":false},"modifier":'
    b'{"event":{"tag":"Planned","battle":1,"fighters":[1],"plans":['
    b'{"event":{"tag":"Automatic","fighter":1,"by":"plan"},"scene":"battle:1","aside":true},'
    b'{"event":{"tag":"Went","fighter":1,"how":"walk","start":[1,1],"end":['
    b'{"event":{"tag":"TurnEnded","fighter":1,"how":"moved"},"scene":"battle:'
    b'{"event":{"tag":"RoundBegan","round":'
    b'{"event":{"tag":"Fought","attacker":1,"defender":1,"charged":true,"scores":[1,1],"hits":1,"result":1,'
    b'"weapons":["knife"],"xp":5,"swings":['
    b'{"event":{"tag":"Jammed","fighter":1,"item":"lasgun","how":"held"},"rolls":[{"label":"Ammo"'
    b'{"event":{"tag":"Marked","fighter":1,"mark":"pinned","on":false},"scene":"battle:'
    b'{"label":"Pinning","sides":6,"faces":[5],"why":"4 or less"},'
    b'{"label":"Wound","sides":6,"faces":[4],"why":"4+"},{"label":"Injury","sides":6,"faces":['
    b'{"event":{"tag":"Spoke","speaker":1,"markdown":true},"scene":"scene:'
    b'[{"event":{"tag":"OrdersGiven","gang":1,"tasks":{"1":{"task":"move","to":""}}},"audience":[1],'
    b'"scene":"turn:'
    b'[{"event":{"tag":"Declared","action":{"tag":"Fire","fighter":1,"target":1,"range":1,"cover":"partial"'
    b'{"event":{"tag":"Struck","attacker":1,"victim":1,"means":"autogun","result":0},'
    b'"rolls":[{"label":"Hit","sides":6,"faces":[2],"why":"3+: BS 3, short range +1"}],"scene":"battle:1"},'
    b'{"event":{"tag":"TurnCame","battle":1,"step":1,"fighters":[[1,1]],"by":1,"hushed":[1]},"scene":"battle:'
    b'[{"event":{"tag":"DiceRolled","bare":"2d6+1","total":1,"notation":2},'
    b'"rolls":[{"label":"roll","sides":6,"faces":['
)
# Setting up zlib's usual tables would take longer than compressing an entry.
_SMALL_TABLES = {"wbits": 13, "memLevel": 5}
# Of one entry, unpacked. It is what JSONB could hold, and far more than a battle or an import can make.
MOST_BYTES = 2**28


def pack(events: Any) -> bytes:
    """Return events as compressed JSON. Refuse a null, as Postgres would in a post that quoted one."""
    data = paced_json.dumps(events)
    if rb"\u0000" in data.replace(rb"\\", b""):
        raise Refusal("That holds a null character, which can't be stored.")
    packer = zlib.compressobj(zdict=_DICTIONARY, **_SMALL_TABLES)
    return packer.compress(data) + packer.flush()


def unpack(packed: bytes) -> Any:
    unpacker = zlib.decompressobj(zdict=_DICTIONARY)
    data = unpacker.decompress(packed, MOST_BYTES)
    if not unpacker.eof:
        raise ValueError("An entry of the journal is cut short, or too large")
    return paced_json.loads(data.decode())
