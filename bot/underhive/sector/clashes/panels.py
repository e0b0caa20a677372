"""This turn's confrontations, and what the caller can do about each."""

from collections.abc import Iterator
from dataclasses import replace

from bot.requests import NeverOffered
from bot.store.visit import Visit
from bot.ui.messages import Button, Form, Message, Page, Pick, Select, Style, leaf, lines
from bot.ui.text import escape, listing, small
from bot.underhive import lookup
from bot.underhive.sector.clashes import actions, forms
from bot.underhive.sector.maps import places
from bot.underhive.words import name_of
from rules import choices
from rules.errors import Refusal
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.sector import hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.records import Confrontation, Manner, Terms, orders_of, require_turn

PAGE = 10
MANNERS: dict[Manner, str] = {
    "mapped": "a mapped battle",
    "freeform": "a freeform battle",
    "autopilot": "the autopilot",
}


def terms_text(terms: Terms) -> str:
    return MANNERS[terms.manner] + f" ({SCENARIOS[terms.scenario].name})" * (terms.scenario != Terms.scenario)


def headline(visit: Visit, clash: Confrontation) -> str:
    return f"**{clash.spot}** {name_of(visit, clash.attacker)} against {name_of(visit, clash.defender)}"


def _state(visit: Visit, clash: Confrontation) -> str:
    if clash.over:
        return f"won by {name_of(visit, clash.winner)}" if clash.winner else "over, with no winner"
    if clash.battle is not None:
        return "being fought"
    if choices.pending(visit, clash, tabletop.JudgeReport):
        return "reported, disputed, and waiting for the GM"
    if choices.pending(visit, clash):
        return "reported, and waiting for an answer"
    offers = [f"{name_of(visit, gang)} offers {terms_text(terms)}" for gang, terms in clash.offers]
    return listing(offers) if offers else "yet to be fought"


class ShowConfrontation(Page):
    """With no hex, show the caller's own if she has just one to settle, and otherwise list them."""

    hex: str = ""
    page: int = 0
    picked: tuple[int, ...] = ()
    scenario: str = Terms.scenario

    def show(self, visit: Visit) -> Message:
        hexes.require_sector(visit)
        if self.scenario not in SCENARIOS:
            raise NeverOffered
        if self.picked:
            return _panel(visit, actions.clash_of(visit, self.picked[0]), self.scenario)
        spot = self.hex and places.find(visit, self.hex).spot
        found = [each for each in visit.all(Confrontation) if spot in ("", each.spot)]
        if not found:
            raise Refusal(f"There is no confrontation {f'in {spot}' if spot else 'on the map'} just now.")
        mine = [each for each in found if not each.over and actions.my_sides(visit, each)]
        if len(mine or found) == 1:
            return _panel(visit, (mine or found)[0], self.scenario)
        shown = leaf(
            sorted(found, key=lambda each: each not in mine),
            self.page,
            lambda to: replace(self, hex=spot, page=to),
            PAGE,
        )
        picks = [Pick(each.id, confrontations.title(visit, each)) for each in shown.items]
        rows = (f"{headline(visit, each)}: {_state(visit, each)}" for each in shown.items)
        return Message(
            lines("### Confrontations", rows, shown.footer),
            [
                Select("Open a confrontation", ShowConfrontation(scenario=self.scenario), picks),
                *shown.buttons,
            ],
        )


def _panel(visit: Visit, clash: Confrontation, scenario: str) -> Message:
    text = lines(
        f"### {headline(visit, clash)}",
        small(escape(places.about(visit, hexes.hex_at(visit, clash.spot)))),
        f"So far: {_state(visit, clash)}.",
    )
    if clash.over or clash.battle is not None:
        return Message(text)
    sides = (
        f"**{name_of(visit, gang)}** "
        + listing(escape(each.name) for each in confrontations.side(visit, clash, gang))
        for gang in clash.sides
    )
    acting, buttons = require_turn(visit).phase == "action", list[Button]()
    mine = actions.my_sides(visit, clash)
    if acting and mine and not choices.pending(visit, clash):
        buttons += _ways_to_settle(clash, mine, scenario)
    if (report := tabletop.waiting(visit, clash)) and tabletop.reporter(clash, report) in mine:
        buttons.append(Button("Withdraw the report", actions.WithdrawReport(clash.id, report.id)))
    if visit.is_gm:
        buttons += _rulings(clash, scenario, acting=acting)
    risk = hexes.hex_at(visit, clash.spot).ground in hexes.NEUTRAL
    notes = [
        "A fight here may bring the Arbites." * risk,
        "It is settled in the Action phase." * (not acting),
        "Until the dispute is settled, this turn counts for no claim here." if clash.disputed_by else "",
        *_special_rules(visit, clash),
    ]
    return Message(lines(text, sides, map(small, filter(None, notes))), buttons)


def _special_rules(visit: Visit, clash: Confrontation) -> Iterator[str]:
    """The bot applies these in its own battles, but at a table the players have to."""
    for gang in clash.sides:
        if (given := orders_of(visit, gang)) and given.forewarned:
            yield f"{name_of(visit, gang)} has heard Rumors: +1 on ammo rolls."
        omens = conditions.upon(visit, gang) if lookup.is_insider(visit, gang) else []
        yield from (
            f"{each.name}, for {name_of(visit, gang)}: {each.text}"
            for each in omens
            if each.mark or each.pins
        )
        for fighter in confrontations.side(visit, clash, gang):
            for injury in (visit.catalogue.injuries[each.kind] for each in fighter.injuries):
                if injury.effects.misses_next_battle or injury.effects.misses_battles or injury.effects.sick:
                    yield f"{escape(fighter.name)} has {escape(injury.name)}. {escape(injury.text)}"


def _ways_to_settle(clash: Confrontation, mine: list[int], scenario: str) -> list[Button]:
    """The foe's latest offers come first. Whoever runs both sides speaks for one that has made none."""
    gang = next((each for each in mine if each not in dict(clash.offers)), mine[0])
    theirs = [terms for side, terms in clash.offers if side != gang][-len(MANNERS) :]
    ours = (Terms(manner, scenario) for manner in MANNERS)
    ways = dict.fromkeys([*theirs, *(terms for terms in ours if (gang, terms) not in clash.offers)])
    report = Button("Report a tabletop game", AskWhoWon(clash.id, gang))
    return [*(_offer(clash, gang, terms) for terms in ways), report]


def _offer(clash: Confrontation, gang: int, terms: Terms) -> Button:
    agreed = (clash.foe_of(gang), terms) in clash.offers
    request = actions.OfferBattle(clash.id, gang, terms.manner, terms.scenario)
    return Button(
        f"{'Accept' if agreed else 'Offer'} {terms_text(terms)}", request, Style.GO if agreed else Style.MAIN
    )


def _rulings(clash: Confrontation, scenario: str, *, acting: bool) -> list[Button]:
    fights = [
        Button(f"GM: start {text}", actions.OfferBattle(clash.id, None, manner, scenario))
        for manner, text in MANNERS.items()
    ]
    return [
        *([*fights, Button("GM: rule on it", AskWhoWon(clash.id, None))] if acting else ()),
        Button("GM: swap sides", actions.Overrule(clash.id, "swap", clash.attacker)),
        Button("GM: call it off", actions.Overrule(clash.id, "call off", clash.attacker), Style.DANGER),
    ]


class AskWhoWon(Page):
    confrontation: int
    gang: int | None

    def show(self, visit: Visit) -> Message:
        clash = actions.clash_of(visit, self.confrontation)
        actions.require_side(visit, clash, self.gang)
        outcomes = [(f"{visit.named(gang)} won", gang) for gang in clash.sides]
        fighters = (
            escape(each.name) for gang in clash.sides for each in confrontations.side(visit, clash, gang)
        )
        return Message(
            lines(
                f"### {headline(visit, clash)}", f"Those who could fight: {listing(fighters)}.", "Who won?"
            ),
            [
                Button(label, AskWhatHappened(clash.id, self.gang, winner))
                for label, winner in [*outcomes, ("A draw", None)]
            ],
        )


class AskWhatHappened(Page):
    confrontation: int
    gang: int | None
    winner: int | None

    def show(self, visit: Visit) -> Form:
        clash = actions.clash_of(visit, self.confrontation)
        actions.require_side(visit, clash, self.gang)
        return Form(
            f"The game for {clash.spot}",
            actions.ReportGame(self.confrontation, self.gang, self.winner),
            forms.BLANKS,
        )
