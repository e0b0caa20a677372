"""Where the fighters of the `start` fixture stand, and what everyone can see."""

FACING = {"Vex": "A5", "Grub": "A14", "Nix": "Z4", "Brick": "Z30"}


def board(stage):
    return next(each.content for each in stage.here.history() if "## " in each.content)


def posts(seen):
    return [each for each in seen.messages if each.visible_to(None) and not each.content.startswith("## ")]
