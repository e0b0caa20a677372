"""Where the fighters of the `start` fixture stand, and what everyone can see."""

from bot.demo.simulator import text_of

FACING = {"Vex": "A5", "Grub": "A14", "Nix": "Z4", "Brick": "Z30"}


def board(stage):
    return next(
        text_of(each)
        for each in stage.messages()
        if each.channel_id == stage.here.id and "## " in each.content
    )


def posts(seen):
    return [each for each in seen.messages if each.visible_to(None) and not each.content.startswith("## ")]
