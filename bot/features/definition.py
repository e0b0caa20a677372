"""What every campaign has, whatever its game."""

from bot.features.choices.views import choice_reminder
from bot.features.registry import Feature
from bot.features.scenes.views import scene_status
from rules.choices import Lapse

SHARED = Feature(
    status_posts={"scene": scene_status},
    reminders={Lapse: choice_reminder},
    packages={
        "bot.core": "requests",
        "bot.delivery": "clock holds refusals sleeping",
        "bot.features.campaigns": "actions checkup commands deletion views",
        "bot.features.checks": "actions commands rolling views",
        "bot.features.choices": "actions views",
        "bot.features.chronicle": "commands views",
        "bot.features.exports": "actions commands import_validation views",
        "bot.features.help": "commands views",
        "bot.features.journal": "actions commands views",
        "bot.features": "maintenance reminders",
        "bot.features.privacy": "commands erasing views",
        "bot.features.recap": "commands news views",
        "bot.features.rolls": "actions commands secret_rolls views",
        "bot.features.rulebook": "commands views",
        "bot.features.scenes": "actions commands pacing views",
        "bot.features.speech": "actions commands revising revision_views speakers views",
        "bot.features.story": "actions commands views",
        "bot.features.things": "clocks common handouts macros notes npcs tables",
        "bot.features.todo": "commands views",
        "bot.features.unseen": "actions views",
        "bot.features.whispers": "actions commands views",
        "bot.store": "posts repeated_rolls seals",
        "bot.ui": "deadline_reminders messages notifications pages",
        "rules": "audience calls choices deadlines deaths former_names play portraits scenes state",
        "rules.things": "records",
    },
)
