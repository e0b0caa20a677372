import json

from bot.runtime import paced_json

ENTRY = {"told": [{"b": number, "a": "é"} for number in range(9000)], "seq": 1, "draws": {}}


def canonical(value):
    return json.dumps(value, sort_keys=True, separators=(",", ":")).encode()


def test_a_long_entry_is_written_in_small_steps_to_the_same_bytes():
    sizes = []

    def write(value):
        sizes.append(len(text := canonical(value)))
        return text

    assert paced_json.dumps(ENTRY, write, sort_keys=True) == canonical(ENTRY)
    assert max(sizes) < 100


def test_a_long_entry_is_read_back_whole():
    assert paced_json.loads(paced_json.dumps(ENTRY).decode()) == ENTRY
