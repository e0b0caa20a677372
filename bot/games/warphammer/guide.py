"""Warphammer's help, and its packages, gear and monsters as the rulebook shows them."""

from collections.abc import Iterator

from bot.features.guides import Topic
from bot.party.guide import PartyGuide
from bot.ui.messages import lines
from rules.warphammer import gear
from rules.warphammer.characters import ABILITIES
from rules.warphammer.tables import DOMAINS, Package, Stock, tables


class WarphammerGuide(PartyGuide):
    pages = ("warphammer.md", "parties.md")
    for_players = (
        "`/warphammer attack` rolls damage, and `/warphammer save` a save",
        "`/warphammer equip` writes in gear",
        "`/warphammer tend` saves the critically hurt, and `/warphammer rest` heals",
    )
    for_gms = (
        "`/warphammer gm monster` brings in a foe",
        "`/warphammer fight start` sets the turn order",
        "`/warphammer gm damage` and `/warphammer gm set` change sheets",
    )

    def topics(self, catalogue: None) -> Iterator[Topic]:
        for highest, packages in tables().packages.items():
            rows = (f"**HP {2 * at + 1}-{2 * at + 2}** {_package(each)}" for at, each in enumerate(packages))
            score = f"{highest}{' or less' if highest == min(tables().packages) else ''}"
            yield Topic(
                f"Starter packages: {score}", "Table", lines(f"For a highest score of {score}.", rows)
            )
        for each in tables().stock:
            yield Topic(each.name, "Monster or vehicle", _stock(each))
        for god, domains in DOMAINS.items():
            yield Topic(god, "God", f"The god of {domains}.")
        written = [text for row in tables().packages.values() for package in row for text in package.gear]
        written += (text for stock in tables().stock for text in stock.gear)
        for item in dict.fromkeys([gear.UNARMED, *map(gear.read, written)]):
            if str(item) != item.name:
                yield Topic(item.name, "Weapon" if item.die else "Gear", str(item))


def _package(package: Package) -> str:
    extras = [
        f"rides a {package.rides}" if package.rides else "",
        f"serves {package.god}" if package.god else "",
    ]
    return ", ".join([*(str(gear.read(each)) for each in package.gear), *filter(None, extras)])


def _stock(stock: Stock) -> str:
    scores = (f"{name} {score}" for name, score in zip(ABILITIES, stock.scores, strict=False))
    kinds = (gear.SCALES[stock.scale], "Demon" if stock.demon else "", stock.god)
    return lines(
        " · ".join([f"HP {stock.hp}", *scores, *filter(None, kinds)]),
        ", ".join(str(gear.read(each)) for each in stock.gear),
        (f"**Special** {each.name}" for each in stock.tricks),
        stock.notes,
    )
