"""HTML pages that stand alone: no script, nothing fetched, and every value escaped."""

import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.store.posts import Upload
from rules.names import fold

# Discord takes files of up to 10 MB. This much of one may be pictures, in base 64.
PICTURE_BUDGET = 7 * 2**20


def file_name(title: str, ending: str) -> str:
    return f"{'-'.join(re.findall('[a-z0-9]+', fold(title)))[:60] or 'hivepost'}.{ending}"


@cache
def _templates() -> Environment:
    loader = PackageLoader("bot", "")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, auto_reload=False
    )


class WebPage(Upload, tag="WebPage"):
    """An HTML file, made by filling `template`, a path inside the package `bot`, with `values`."""

    name: str
    template: str
    values: dict[str, Any]

    @property
    def filename(self) -> str:
        return self.name

    def render(self) -> bytes:
        return _templates().get_template(self.template).render(self.values).encode()
