"""The `hivepost` command. Each module here adds its commands, and imports what they need only as they run."""

import pkgutil
from importlib import import_module

from bot.cli.groups import app

__all__ = ["app"]

for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
