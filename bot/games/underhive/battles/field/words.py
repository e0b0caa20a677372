"""Words that the picture, the posts and the status share."""

from rules.underhive.battle.rivers.liquids import River


def river_words(river: River) -> str:
    current = f"{river.current} current to the {river.flow}" * (river.current != "none")
    gas = f"gas within {river.gas} m" * bool(river.gas)
    return ", ".join(filter(None, [f"{river.water} of {river.kind.name}", current, gas]))
