"""A record that could hold a player's own data says what erasing her takes out of it, or is listed here."""

from bot.features.privacy.personal import erase_from
from rules.state import Record
from tests.fixtures import shapes

IMPERSONAL = {
    # Their texts are the game's own: keys, labels, hexes and scenes.
    *("Seal", "Deadline", "Voided", "Choice", "Territory", "Offer", "Sector", "Hex", "Foothold"),
    *("Combatant", "Battlefield", "Retake", "Confrontation", "Condition"),
    # Names, sheets and house rules stay, since the others' game rests on them.
    *("Gang", "Fighter", "Battle", "Challenge", "Arrival", "HouseRules"),
}


def could_be_personal(kind):
    return any(fact == "str" or path.endswith(".member") for path, fact in shapes.facts(kind, ""))


def test_every_record_with_text_or_a_member_is_erased_or_known_to_be_impersonal():
    kinds = (kind for kind in shapes.ours(Record) if could_be_personal(kind) and not kind.__subclasses__())
    assert {
        kind.stored_tag for kind in kinds if erase_from.dispatch(kind) is erase_from.dispatch(Record)
    } == IMPERSONAL
