"""This turn's confrontations, and what the caller can do about each."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.core.requests import UnknownRequest
from bot.games.underhive import lookup
from bot.games.underhive.context import Context
from bot.games.underhive.sector.confrontations import actions, forms
from bot.games.underhive.sector.confrontations.tally import MOST_WOUNDS, Tally
from bot.games.underhive.sector.maps import places
from bot.games.underhive.words import name_of
from bot.ui.messages import Button, Form, Message, Page, Select, SelectOption, Style, lines, paginate
from bot.ui.text import escape, listing, small
from rules import choices
from rules.errors import Refusal, require_fresh
from rules.underhive.battle.scenarios import SCENARIOS
from rules.underhive.records import Fighter
from rules.underhive.sector import hexes
from rules.underhive.sector.action import confrontations, tabletop
from rules.underhive.sector.assessment import conditions
from rules.underhive.sector.bot_records import is_bot
from rules.underhive.sector.records import Confrontation, Manner, Terms, orders_of, require_turn

PAGE = 10
MANNERS: dict[Manner, str] = {
    "mapped": "a mapped battle",
    "freeform": "a freeform battle",
    "autopilot": "the autopilot",
}


def terms_text(terms: Terms) -> str:
    scenario = "" if terms.scenario == Terms.scenario else f" ({SCENARIOS[terms.scenario].name})"
    return MANNERS[terms.manner] + scenario


def headline(ctx: Context, confrontation: Confrontation) -> str:
    attacker, defender = (name_of(ctx, gang) for gang in confrontation.sides)
    return f"**{confrontation.spot}** {attacker} against {defender}"


def _state(ctx: Context, confrontation: Confrontation) -> str:
    if confrontation.over:
        winner = confrontation.winner
        return f"won by {name_of(ctx, winner)}" if winner else "over, with no winner"
    if confrontation.battle is not None:
        return "being fought"
    if choices.pending(ctx, confrontation, tabletop.JudgeReport):
        return "reported, disputed, and waiting for the GM"
    if choices.pending(ctx, confrontation):
        return "reported, and waiting for an answer"
    offers = [f"{name_of(ctx, gang)} offers {terms_text(terms)}" for gang, terms in confrontation.offers]
    return listing(offers) if offers else "yet to be fought"


class ShowConfrontation(Page, tag="ShowConfrontation"):
    """With no hex, show the caller's own if she has just one to settle, and otherwise list them."""

    hex: str = ""
    page: int = 0
    picked: tuple[int, ...] = ()
    scenario: str = Terms.scenario

    def show(self, ctx: Context) -> Message:
        hexes.require_sector(ctx)
        if self.scenario not in SCENARIOS:
            raise UnknownRequest
        if self.picked:
            return _panel(ctx, actions.confrontation_of(ctx, self.picked[0]), self.scenario)
        spot = self.hex and places.find(ctx, self.hex).spot
        found = [each for each in ctx.all(Confrontation) if spot in ("", each.spot)]
        if not found:
            raise Refusal(f"There is no confrontation {f'in {spot}' if spot else 'on the map'} just now.")
        mine = [each for each in found if not each.over and actions.my_sides(ctx, each)]
        if len(mine or found) == 1:
            return _panel(ctx, (mine or found)[0], self.scenario)
        found.sort(key=lambda each: each not in mine)
        shown = paginate(found, self.page, lambda to: replace(self, hex=spot, page=to), PAGE)
        picks = [SelectOption(each.id, confrontations.title(ctx, each)) for each in shown.items]
        rows = (f"{headline(ctx, each)}: {_state(ctx, each)}" for each in shown.items)
        which = Select("Open a confrontation", ShowConfrontation(scenario=self.scenario), picks)
        return Message(lines("### Confrontations", rows, shown.footer), [which, *shown.buttons])


def _panel(ctx: Context, confrontation: Confrontation, scenario: str) -> Message:
    text = lines(
        f"### {headline(ctx, confrontation)}",
        small(escape(places.about(ctx, hexes.hex_at(ctx, confrontation.spot)))),
        f"So far: {_state(ctx, confrontation)}.",
    )
    if confrontation.over or confrontation.battle is not None:
        return Message(text)
    sides = (
        f"**{name_of(ctx, gang)}** {listing(escape(each.name) for each in fighters)}"
        for gang, fighters in actions.fighters_by_side(ctx, confrontation).items()
    )
    acting, buttons = require_turn(ctx).phase == "action", list[Button]()
    mine = actions.my_sides(ctx, confrontation)
    if acting and mine and not choices.pending(ctx, confrontation):
        buttons += _ways_to_settle(ctx, confrontation, mine, scenario)
    if (report := tabletop.waiting(ctx, confrontation)) and tabletop.reporter(confrontation, report) in mine:
        buttons.append(Button("Withdraw the report", actions.WithdrawReport(confrontation.id, report.id)))
    if ctx.is_gm:
        buttons += _rulings(confrontation, scenario, acting=acting)
    return Message(lines(text, sides, map(small, _notes(ctx, confrontation, acting=acting))), buttons)


def _notes(ctx: Context, confrontation: Confrontation, *, acting: bool) -> Iterator[str]:
    """Yield warnings, and then the special rules that players must apply themselves in a tabletop game."""
    if hexes.hex_at(ctx, confrontation.spot).ground in hexes.NEUTRAL:
        yield "A fight here may bring the Arbites."
    if not acting:
        yield "It is settled in the Action phase."
    if confrontation.disputed_by:
        yield "Until the dispute is settled, this turn counts for no claim here."
    for gang in confrontation.sides:
        if (given := orders_of(ctx, gang)) and given.forewarned:
            yield f"{name_of(ctx, gang)} has heard Rumors: +1 on ammo rolls."
        if lookup.is_insider(ctx, gang):
            for condition in conditions.upon(ctx, gang):
                if condition.mark or condition.pins:
                    yield f"{condition.name}, for {name_of(ctx, gang)}: {condition.text}"
        for fighter in confrontations.side(ctx, confrontation, gang):
            for injury in (ctx.catalogue.injuries[each.kind] for each in fighter.injuries):
                if injury.effects.misses_next_battle or injury.effects.misses_battles or injury.effects.sick:
                    yield f"{escape(fighter.name)} has {escape(injury.name)}. {escape(injury.text)}"


def _ways_to_settle(
    ctx: Context, confrontation: Confrontation, mine: list[int], scenario: str
) -> list[Button]:
    """List the foe's latest offers first. A caller who runs both sides acts for one with no offer yet."""
    gang = next((each for each in mine if each not in dict(confrontation.offers)), mine[0])
    theirs = [terms for side, terms in confrontation.offers if side != gang][-len(MANNERS) :]
    ours = (Terms(manner, scenario) for manner in MANNERS)
    ways = dict.fromkeys([*theirs, *(terms for terms in ours if (gang, terms) not in confrontation.offers)])
    report = Button("Report a tabletop game", AskWhoWon(confrontation.id, gang))
    offers = [_offer(ctx, confrontation, gang, terms) for terms in ways]
    return offers if is_bot(ctx, confrontation.foe_of(gang)) else [*offers, report]


def _offer(ctx: Context, confrontation: Confrontation, gang: int, terms: Terms) -> Button:
    agreed = confrontations.would_accept(ctx, confrontation, confrontation.foe_of(gang), terms)
    request = actions.OfferBattle(confrontation.id, gang, terms.manner, terms.scenario)
    verb, style = ("Accept", Style.GO) if agreed else ("Offer", Style.MAIN)
    return Button(f"{verb} {terms_text(terms)}", request, style)


def _rulings(confrontation: Confrontation, scenario: str, *, acting: bool) -> list[Button]:
    fights = [
        Button(f"GM: start {text}", actions.OfferBattle(confrontation.id, None, manner, scenario))
        for manner, text in MANNERS.items()
    ]
    swap = actions.Overrule(confrontation.id, "swap", confrontation.attacker)
    return [
        *([*fights, Button("GM: rule on it", AskWhoWon(confrontation.id, None))] if acting else ()),
        Button("GM: swap sides", swap),
        Button("GM: call it off", replace(swap, how="call off"), Style.DANGER),
    ]


def _tally(ctx: Context, confrontation: Confrontation, noted: str, seen: int | None) -> Tally:
    tally = Tally(list(actions.fighters_by_side(ctx, confrontation).values()), noted)
    require_fresh(seen, tally.checksum, remedy="The fighters there have changed. Open /confront again.")
    return tally


def _lettered(fighters: Mapping[str, Fighter]) -> list[SelectOption]:
    return [SelectOption(letter, each.name) for letter, each in fighters.items()]


class AskWhoWon(Page, tag="AskWhoWon"):
    """Tally the wounds, and then ask who won. `picked` is a dealer or, once there is one, her victims."""

    confrontation: int
    gang: int | None
    noted: str = ""
    seen: int | None = None
    dealer: str = ""
    picked: tuple[str, ...] = ()

    def show(self, ctx: Context) -> Message:
        confrontation = actions.own_confrontation(ctx, self.confrontation, self.gang)
        new = "".join(self.dealer + victim for victim in self.picked if self.dealer)
        tally = _tally(ctx, confrontation, self.noted + new, self.seen)
        again = AskWhoWon(confrontation.id, self.gang, tally.noted, tally.checksum)
        so_far = lines(
            f"### {headline(ctx, confrontation)}",
            (f"💥 {name_of(ctx, id)} wounded {escape(names)}" for id, names in tally.victims().items()),
        )
        if self.picked and not self.dealer:
            name, foes = tally.fighter(self.picked[0]).name, _lettered(tally.foes_of(self.picked[0]))
            whom = Select(f"Whom {name} wounded", replace(again, dealer=self.picked[0]), foes, many=True)
            return Message(lines(so_far, f"Whom did {escape(name)} wound?"), [whom, Button("Back", again)])
        dealers = [
            Select(f"A wound by {ctx.named(gang)}", again, _lettered(side))
            for gang, side in zip(confrontation.sides, tally.sides, strict=True)
            if all(tally.sides) and not tally.is_full
        ]
        outcomes = [*((f"{ctx.named(gang)} won", gang) for gang in confrontation.sides), ("A draw", None)]
        form = AskWhatHappened(confrontation.id, self.gang, None, again.noted, again.seen)
        buttons = [Button(label, replace(form, winner=winner), Style.MAIN) for label, winner in outcomes]
        if tally.noted:
            buttons.append(Button("Take back a wound", replace(again, noted=tally.noted[:-2])))
        hint = (
            f"The list is full at {MOST_WOUNDS} wounds. Add any more in the form."
            if tally.is_full
            else "First pick who dealt each wound, for XP. Pick her again for a second wound on one foe."
        )
        return Message(lines(so_far, hint, "**Who won?**"), [*dealers, *buttons])


class AskWhatHappened(Page, tag="AskWhatHappened"):
    confrontation: int
    gang: int | None
    winner: int | None
    noted: str = ""
    seen: int | None = None

    def show(self, ctx: Context) -> Form:
        confrontation = actions.own_confrontation(ctx, self.confrontation, self.gang)
        sides = {ctx.named(id) or "": it for id, it in actions.fighters_by_side(ctx, confrontation).items()}
        return Form(
            f"The game for {confrontation.spot}",
            actions.ReportGame(self.confrontation, self.gang, self.winner),
            forms.fields(sides, _tally(ctx, confrontation, self.noted, self.seen).victims()),
        )
