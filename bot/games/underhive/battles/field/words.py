"""Words that the picture, the posts and the status share."""

from rules.underhive.battle.field.liquids import River


def river_words(river: River) -> str:
    current = f"{river.current} current to the {river.flow}" if river.current != "none" else ""
    gas = f"gas within {river.gas} m" if river.gas else ""
    return ", ".join(filter(None, [f"{river.water} of {river.kind.name}", current, gas]))
