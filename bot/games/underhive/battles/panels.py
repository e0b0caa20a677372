"""The status post of a battle, and the private panel from which a turn is played."""

from bot.core.dispatch import case_of
from bot.features.choices.actions import own_choice
from bot.games.underhive import knowledge, lookup, words
from bot.games.underhive.battles import actions
from bot.games.underhive.battles.field.actions import WorkDoor
from bot.games.underhive.battles.field.guide import turn_guide
from bot.games.underhive.battles.field.pages import ShowField
from bot.games.underhive.battles.field.picture import picture
from bot.games.underhive.battles.lookup import (
    acting_fighter,
    battle_here,
    find_battle,
    live_battle,
    on_field,
    own_fighters_up,
)
from bot.games.underhive.battles.stalls import stall_controls
from bot.games.underhive.battles.status import notes, status
from bot.games.underhive.battles.turns import actions as turns
from bot.games.underhive.battles.turns import reasons, targets
from bot.games.underhive.context import Context
from bot.ui.cards import sheet_card
from bot.ui.messages import (
    SELECT_LIMIT,
    Button,
    Form,
    Message,
    Page,
    PickField,
    Select,
    SelectOption,
    Style,
    TextField,
    lines,
)
from bot.ui.rendering import StatusPost, render_reply
from bot.ui.text import escape, small
from rules.errors import Refusal
from rules.underhive.battle.combat import weapons
from rules.underhive.battle.movement import doors
from rules.underhive.battle.state.actors import Actor
from rules.underhive.battle.state.records import Battle
from rules.underhive.battle.turn import legal_actions
from rules.underhive.catalogue import Skill
from rules.underhive.records import Fighter

ODDS_HINT = "Percentages are the chance to take a foe down."
FREEFORM_HINT = "For an exact range, a target's cover or others in a blast, use /shoot."
MOST_OTHERS = 3


def battle_status(ctx: Context, id: int) -> StatusPost:
    battle = ctx.get(Battle, id)
    buttons = [] if battle.over else [Button("Details", ShowBattle(id))]
    return StatusPost(battle.name, Message(status(ctx, battle, detailed=False), buttons))


class ShowBattle(Page, tag="ShowBattle"):
    battle: int | None = None

    def show(self, ctx: Context) -> Message:
        battle = find_battle(ctx, self.battle)
        turn = Button("Take turn", ShowTurn(battle.id, battle.step), Style.MAIN)
        return Message(
            status(ctx, battle, detailed=True),
            [turn] if own_fighters_up(ctx, battle) else stall_controls(ctx, battle) if ctx.is_gm else [],
            picture(ctx, battle),
        )


class ShowTurn(Page, tag="ShowTurn"):
    """Show the panel for a fighter's turn. `using` is the gun or power that is chosen."""

    heavy = True

    battle: int
    step: int
    fighter: int | None = None
    using: str | None = None

    def show(self, ctx: Context) -> Message:
        battle = live_battle(ctx, self.battle, self.step)
        up = [each.id for each in own_fighters_up(ctx, battle)] or list(battle.up if ctx.is_gm else ())
        if not up:
            raise Refusal("It isn't your turn. You are pinged when it is.")
        fighter = acting_fighter(ctx, self.fighter or up[0], self.step)
        ctx = knowledge.campaign_as_known(ctx, [fighter])
        legal_actions.require_turn(actor := Actor(ctx, fighter.id))
        return _turn_panel(ctx, battle, actor, self.using)


def _turn_panel(ctx: Context, battle: Battle, actor: Actor, using: str | None) -> Message:
    id, step = actor.id, battle.step
    guide, numbered = turn_guide(ctx, actor)
    means, moves = legal_actions.means(actor), numbered + targets.moves(actor)
    chosen = next((each for each in means if each.key == using), means[0] if means else None)
    attacks = _attacks(battle, actor, chosen) if chosen else []
    attacks.append(Select("Fight" if actor.foes else "Charge", turns.Melee(id, step), targets.charges(actor)))
    buttons = [Button("End turn", turns.PassTurn(id, step))]
    if actor.mapped and legal_actions.can_move(actor):
        buttons.append(Button("Go to…", AskWhereTo(id, step)))
    for door in legal_actions.legal(legal_actions.door_actions(actor)):
        verb = "Open" if doors.is_shut(actor, doors.beside(actor)[door.side]) else "Shut"
        buttons.append(Button(f"{verb} {door.side} door", WorkDoor(id, step, door.side)))
    if chosen and len(means) > 1:
        after = means[(means.index(chosen) + 1) % len(means)]
        buttons.append(Button(f"Use {after.name}", ShowTurn(battle.id, step, id, after.key)))
    for other in _others_up(ctx, battle, id)[:MOST_OTHERS]:
        buttons.append(Button(f"Play {other.name}", ShowTurn(battle.id, step, other.id)))
    if guide:
        buttons.append(Button("Whole field", ShowField(battle.id)))
    hint = ODDS_HINT if actor.mapped else FREEFORM_HINT
    text = lines(
        f"### {escape(actor.name)}'s turn",
        words.profile_table(actor.stats),
        " · ".join(notes(ctx, actor.state)),
        reasons.plan_not_played(ctx, actor),
        _why_not(actor, chosen)
        if chosen and (not attacks[0].picks or legal_actions.bands(actor, chosen)[0].near)
        else None,
        map(escape, reasons.hidden_foes(actor)),
        (small(escape(each)) for each in reasons.missing_guns(actor)),
        small(hint) if any(each.picks for each in attacks) else None,
    )
    others = targets.others(actor)
    move = Select("Move", turns.MoveFighter(id, step), moves[: SELECT_LIMIT - len(others)] + others)
    card = None if guide else sheet_card(ctx, ctx.get(Fighter, id))
    return Message(text, [*attacks, move, *buttons], guide, card=card)


def _why_not(actor: Actor, means: weapons.Gun | Skill) -> str:
    """Return the reason why she can't use it at its closest range."""
    listed = (
        legal_actions.powers(actor, means) if isinstance(means, Skill) else legal_actions.shots(actor, means)
    )
    return escape(next((act.refusal for act in listed), "") or reasons.no_target(actor, means))


def _others_up(ctx: Context, battle: Battle, id: int) -> list[Fighter]:
    """Return the caller's other fighters who may act, starting after this one in the order."""
    place = battle.up.index(id) if id in battle.up else 0
    others = [each for each in own_fighters_up(ctx, battle) if each.id != id]
    return sorted(others, key=lambda each: battle.up.index(each.id) < place)


def _attacks(battle: Battle, actor: Actor, means: weapons.Gun | Skill) -> list[Select]:
    selects = []
    for near, far, metres in legal_actions.bands(actor, means):
        band = f" at {near:g}-{far:g} m" if near else ""
        if isinstance(means, Skill):
            use = turns.UsePower(actor.id, battle.step, means.key, metres)
            selects.append(Select(f"Use {means.name}{band}", use, targets.of_power(actor, means, metres)))
        else:
            band = band if near or actor.mapped else f" within {far:g} m"
            shoot = turns.Shoot(actor.id, battle.step, means.key, metres)
            selects.append(Select(f"Shoot {means.name}{band}", shoot, targets.shots(actor, means, metres)))
    return selects


class AskWhereTo(Page, tag="AskWhereTo"):
    fighter: int
    step: int

    def show(self, ctx: Context) -> Form:
        fighter = acting_fighter(ctx, self.fighter, self.step)
        text_field = TextField("to", "Like: F7, run F7, toward Grub, or cover", required=True, longest=100)
        return Form("Where to?", turns.MoveFighter(fighter.id, self.step), [text_field])


@case_of(render_reply)
def reply_to_take_turn(action: turns.TakeTurn, ctx: Context) -> Message | None:
    """Show the turn panel of the caller's next fighter, if the action came from a panel."""
    if action.step is None:
        return None
    battle = ctx.find(Battle, lookup.fighter(ctx, action.fighter or 0).battle) or battle_here(ctx)
    own = own_fighters_up(ctx, battle) if battle else []
    up = [each for each in own if legal_actions.has_turn(Actor(ctx, each.id))]
    if battle is None or not up:
        return Message("Done.")
    next_up = next((each for each in up if each.id == action.fighter), up[0])
    return _turn_panel(ctx, battle, Actor(ctx, next_up.id), None)


class AskWhoWasCaught(Page, tag="AskWhoWasCaught"):
    choice: int

    def show(self, ctx: Context) -> Form:
        question = actions.caught_question(own_choice(ctx, self.choice))
        field = on_field(ctx, question.battle)
        fields = [
            *_caught_fields("inside", "Inside it", field, question.inside),
            *_caught_fields("edge", "At its edge", field, question.edge),
        ]
        return Form("Who was caught?", actions.NameCaught(self.choice), fields)


def _caught_fields(
    name: str, label: str, field: list[Fighter], known: tuple[int, ...]
) -> list[TextField | PickField]:
    """Return a list to tick, in two parts if it is long. A form has no room for a third."""
    if len(field) > 2 * SELECT_LIMIT:
        names = ", ".join(each.name for each in field if each.id in known)
        return [TextField(name, f"{label}, with commas between", names)]
    picks = [SelectOption(each.id, each.name, chosen=each.id in known) for each in field]
    parts = (picks[at : at + SELECT_LIMIT] for at in range(0, len(picks), SELECT_LIMIT))
    return [PickField(f"ticked_{name}", label, part) for part in parts]
