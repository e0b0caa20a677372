import bot.games.underhive.battles.plans.digest  # noqa: F401 - it registers the view
from bot.ui.rendering import RenderContext, render_event
from rules.play import RecordedEvent
from rules.underhive.battle.state import events
from rules.underhive.records import Fighter
from rules.underhive.wounds import Result
from tests.rules.underhive.builders import fighter, foe, new_game

GAME = new_game()
VEX, GRUB, SKIV = fighter(GAME).id, foe(GAME).id, foe(GAME, "Skiv").id


def digest(*run):
    GAME._events = [
        *(RecordedEvent(event, aside=True) for event in run),
        last := RecordedEvent(events.Digest()),
    ]
    return render_event(last.event, RenderContext(GAME, last, None, live=True)).text.splitlines()


def shot(victim, result):
    return events.Struck(VEX, victim, "lasgun", result)


def test_a_fighters_turn_is_one_line_that_ends_with_the_conditions_it_caused():
    assert digest(
        events.Went(VEX, "walk", (0, 0), (1, 1)),
        shot(GRUB, Result.NO_WOUND),
        events.Marked(GRUB, "pinned"),
        events.Watching(SKIV, "north", None),
    ) == [
        "1 attack, 1 hit, and no new casualties.",
        f"__**{GAME.named(GAME.get(Fighter, VEX).gang)}**__ · 1 moved",
        "-# Vex hits Grub harmlessly; Grub is pinned.",
        f"__**{GAME.named(GAME.get(Fighter, GRUB).gang)}**__",
        "-# Skiv goes on overwatch.",
    ]


def test_a_gun_that_explodes_is_not_said_to_be_out_of_ammo():
    assert digest(events.Jammed(VEX, "stub_gun", "exploded"))[-1] == "🔸 Vex's stub gun **explodes**."


def test_an_empty_gun_is_the_shooters_and_casualties_come_before_misses():
    told = digest(shot(GRUB, Result.SAVED), events.Jammed(VEX, "lasgun", "jammed"))
    assert told[-1] == "🔸 Vex hits Grub (saved) and runs out of ammo."
    blow = events.Struck(GRUB, VEX, "lasgun", Result.OUT)
    told = digest(shot(GRUB, Result.MISS), events.Watching(SKIV, "north", None), blow)
    assert told[-2:] == ["💥 Grub takes Vex **Out**.", "-# Skiv goes on overwatch."]


def test_the_toll_of_a_long_run_counts_the_perils_and_not_those_who_were_healed():
    long_run = [shot(GRUB, Result.DOWN), events.Healed(GRUB, got_up=True)] * 80
    toll = digest(*long_run, shot(SKIV, Result.DOWN), events.PerilsStruck(VEX, 1))
    assert toll[0] == "**Out:** Vex. **Down:** Skiv."


def test_misses_and_hiding_share_a_line_and_a_side_that_leaves_comes_last():
    gang = GAME.get(Fighter, GRUB).gang
    told = digest(
        events.Revealed(GRUB),
        events.Struck(GRUB, VEX, "lasgun", Result.MISS),
        events.Hid(SKIV),
        events.Struck(GRUB, VEX, "lasgun", Result.MISS),
        events.Struck(SKIV, VEX, "lasgun", Result.MISS),
        events.SideBeaten(gang),
    )
    assert told[2:] == [
        "-# Grub and Skiv miss. Skiv hides.",
        f"⚠️ {GAME.named(gang)} has nobody left standing, and **has lost**.",
    ]


def test_a_whole_battle_keeps_only_the_blows_that_hurt():
    rounds = map(events.RoundBegan, (2, 3, 4))
    told = digest(shot(GRUB, Result.DOWN), events.Hid(SKIV), shot(SKIV, Result.SAVED), *rounds)
    assert told[2:] == ["💥 Vex puts Grub **Down**.", "**Round 4**"]
