"""The status post of a battle, and the private panel from which a turn is played."""

from bot.store.visit import Visit
from bot.table.choices.actions import mine
from bot.ui.messages import SELECT_LIMIT, Blank, Button, Form, Message, Page, Select, Style, lines
from bot.ui.telling import BOARDS, Board, reply
from bot.ui.text import escape, small
from bot.underhive import lookup, words
from bot.underhive.battles import actions
from bot.underhive.battles.field.picture import picture
from bot.underhive.battles.lookup import acting, battle_here, live_battle, mine_up, on_field, the_battle
from bot.underhive.battles.status import notes, status
from bot.underhive.battles.turns import actions as turns
from bot.underhive.battles.turns import targets
from rules.errors import Refusal
from rules.underhive.battle import acts
from rules.underhive.battle.actors import Actor
from rules.underhive.battle.combat import areas, weapons
from rules.underhive.battle.records import Battle
from rules.underhive.battle.setup import editing
from rules.underhive.catalogue import Skill
from rules.underhive.records import Fighter

KEY = (
    "Black is a wall, and paler floors are higher. A hollow crate is partial cover, and a solid one heavy. "
    "A fighter who is hollow loses a turn, one struck through is Down, and a square one is hidden."
)
ODDS_HINT = "Percentages are the chance to take a foe down."
FREEFORM_HINT = "For an exact range, a target's cover or others in a blast, use /shoot."
MOST_OTHERS = 3


def _board(visit: Visit, id: int) -> Board:
    battle = visit.get(Battle, id)
    return Board(
        battle.name, Message(status(visit, battle), [Button("Details", ShowBattle(id))] * (not battle.over))
    )


BOARDS["battle"] = _board


class ShowBattle(Page):
    battle: int | None = None

    def show(self, visit: Visit) -> Message:
        battle = the_battle(visit, self.battle)
        turn = Button("Take turn", ShowTurn(battle.id, battle.step), Style.MAIN)
        return Message(
            status(visit, battle), [turn] if mine_up(visit, battle) else [], picture(visit, battle)
        )


class ShowTurn(Page):
    """`using` is a gun or a power."""

    battle: int
    step: int
    fighter: int | None = None
    using: str | None = None

    def show(self, visit: Visit) -> Message:
        battle = live_battle(visit, self.battle, self.step)
        up = [each.id for each in mine_up(visit, battle)] or list(battle.up * visit.is_gm)
        if not up:
            raise Refusal("It isn't your turn. You are pinged when it is.")
        fighter = acting(visit, self.fighter or up[0], self.step)
        acts.require_turn(actor := Actor(visit, fighter.id))
        return _turn(visit, battle, actor, self.using)


def _turn(visit: Visit, battle: Battle, actor: Actor, using: str | None) -> Message:
    id, step = actor.id, battle.step
    means, moves = acts.means(actor), targets.moves(actor)
    chosen = next((each for each in means if each.key == using), means[0] if means else None)
    attacks = _attacks(battle, actor, chosen) if chosen else []
    attacks.append(
        Select("Fight" if actor.foes else "Charge", turns.Strike(id, step), targets.charges(actor))
    )
    buttons = [Button("End turn", turns.PassTurn(id, step))]
    if actor.mapped and acts.can_move(actor):
        buttons.append(Button("Go to…", AskWhereTo(id, step)))
    if chosen and len(means) > 1:
        after = means[(means.index(chosen) + 1) % len(means)]
        buttons.append(Button(f"Use {after.name}", ShowTurn(battle.id, step, id, after.key)))
    for other in _others_up(visit, battle, id)[:MOST_OTHERS]:
        buttons.append(Button(f"Play {other.name}", ShowTurn(battle.id, step, other.id)))
    hint = ODDS_HINT if actor.mapped else FREEFORM_HINT
    text = lines(
        f"### {escape(actor.name)}'s turn",
        words.profile_table(actor.stats),
        " · ".join(notes(visit, actor.state)),
        _why_not(actor, chosen)
        if chosen and (not attacks[0].picks or acts.bands(actor, chosen)[0].near)
        else None,
        small(hint) if any(each.picks for each in attacks) else None,
    )
    others = targets.others(actor)
    move = Select("Move", turns.MoveFighter(id, step), moves[: SELECT_LIMIT - len(others)] + others)
    return Message(text, [*attacks, move, *buttons], picture(visit, battle))


def _why_not(actor: Actor, means: weapons.Gun | Skill) -> str:
    """Return the reason why she can't use it at its closest range."""
    listed = acts.powers(actor, means) if isinstance(means, Skill) else acts.shots(actor, means)
    reason = next((act.refusal for act in listed), "")
    return escape(reason) if reason else f"{escape(means.name)}: no target in sight and in range."


def _others_up(visit: Visit, battle: Battle, id: int) -> list[Fighter]:
    """Those after her in the order come first, so that a few buttons can reach them all."""
    place = battle.up.index(id) if id in battle.up else 0
    others = [each for each in mine_up(visit, battle) if each.id != id]
    return sorted(others, key=lambda each: battle.up.index(each.id) < place)


def _attacks(battle: Battle, actor: Actor, means: weapons.Gun | Skill) -> list[Select]:
    selects = []
    for near, far, metres in acts.bands(actor, means):
        band = f" at {near:g} to {far:g} m" if near else ""
        if isinstance(means, Skill):
            use = turns.UsePower(actor.id, battle.step, means.key, metres)
            selects.append(Select(f"Use {means.name}{band}", use, targets.of_power(actor, means, metres)))
        else:
            band = band if near or actor.mapped else f" within {far:g} m"
            shoot = turns.Shoot(actor.id, battle.step, means.key, metres)
            selects.append(Select(f"Shoot {means.name}{band}", shoot, targets.shots(actor, means, metres)))
    return selects


class AskWhereTo(Page):
    fighter: int
    step: int

    def show(self, visit: Visit) -> Form:
        fighter = acting(visit, self.fighter, self.step)
        blank = Blank("to", "Like: F7, run F7, toward Grub, or cover", required=True, longest=100)
        return Form("Where to?", turns.MoveFighter(fighter.id, self.step), [blank])


class ShowField(Page):
    def show(self, visit: Visit) -> Message:
        battle = the_battle(visit)
        editing.battlefield(visit, battle)
        return Message(lines(f"### {escape(battle.name)}", small(KEY)), upload=picture(visit, battle))


@reply.register
def _(action: turns.TakeTurn, visit: Visit) -> Message | None:
    """A panel moves on to the caller's next fighter."""
    if action.step is None:
        return None
    battle = visit.find(Battle, lookup.fighter(visit, action.fighter or 0).battle) or battle_here(visit)
    up = [each for each in mine_up(visit, battle) if acts.has_turn(Actor(visit, each.id))] if battle else []
    if battle is None or not up:
        return Message("Done.")
    next_up = next((each for each in up if each.id == action.fighter), up[0])
    return _turn(visit, battle, Actor(visit, next_up.id), None)


class AskWhoWasCaught(Page):
    choice: int

    def show(self, visit: Visit) -> Form:
        question = mine(visit, self.choice).question
        if not isinstance(question, areas.Caught):
            raise Refusal("That question isn't answered with names.")
        field = on_field(visit, question.battle)
        inside, edge = (
            ", ".join(each.name for each in field if each.id in ids)
            for ids in (question.inside, question.edge)
        )
        blanks = [
            Blank("inside", "Inside it, with commas between", inside),
            Blank("edge", "At its edge", edge),
        ]
        return Form("Who was caught?", actions.NameCaught(self.choice), blanks)
