"""The limits on what a message, a form and a list of commands may hold."""

import re

from tests.loopback.messages import parts_of, text_of
from tests.loopback.refusals import Refusal, require

_BUTTON, _TEXT_INPUT, _LABEL = 2, 4, 18
_MESSAGE_MENU = 3
_LONGEST = {"content": 2000, "custom_id": 100, "placeholder": 150, "name": 100, "nonce": 25, "title": 45}
_MOST = {"options": 25, "choices": 25, "components": 5, "embeds": 10, "applied_tags": 5, "attachments": 10}


def check_sizes(body):
    parts = list(parts_of(body))
    for part in (body, *parts):
        label = {"label": {_BUTTON: 80, _LABEL: 45}.get(part.get("type"), 100)}
        for key, limit in (_LONGEST | _MOST | label).items():
            require(len(part.get(key) or ()) <= limit, f"{key} is longer than {limit}")
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(len(ids) == len(set(ids)), "a custom id is used twice")
    for part in parts:
        _check_component(part)
    for choice in body.get("choices") or ():
        require(0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100, "a choice's length")
    embeds = body.get("embeds") or ()
    require(all(len(each.get("description") or "") <= 4096 for each in embeds), "an embed is too long")
    require(len(text_of({"embeds": embeds})) <= 6000, "the embeds are too long")


def _check_component(part):
    if part["type"] == _BUTTON:
        require(part.get("label") or part.get("emoji"), "a button has no label")
    elif part["type"] == _TEXT_INPUT:
        require(len(part.get("value") or "") <= part.get("max_length", 4000) <= 4000, "a box's length")
    elif "options" in part:
        options, most = part["options"], part.get("max_values", 1)
        require(len({each["value"] for each in options}) == len(options), "an option's value is used twice")
        require(sum(bool(each.get("default")) for each in options) <= most <= len(options), "max_values")
        for each in options:
            require(all(0 < len(each[key]) <= 100 for key in ("label", "value")), "an option's length")


def check_not_empty(body):
    if not (text_of(body).strip() or body.get("components") or body.get("attachments") or body.get("embeds")):
        raise Refusal(400, 50006, "Cannot send an empty message")


def check_commands(commands, installs):
    menus = [each for each in commands if each.get("type") == _MESSAGE_MENU]
    require(len(commands) - len(menus) <= 100 and len(menus) <= 15, "too many commands")
    require(all(len(each["name"]) <= 32 and not each.get("description") for each in menus), "a menu's name")
    for command in commands:
        require(
            command in menus or _characters(command) <= 8000,
            f"{command['name']} has more than 8000 characters",
        )
        require(set(command.get("integration_types") or ()) <= set(installs), "an install that is turned off")


def _characters(entry):
    """Check a command or an option, and count the characters that Discord counts."""
    name, options, choices = entry["name"], entry.get("options", []), entry.get("choices", [])
    require(re.fullmatch(r"[-_'\w]{1,32}", name) and name == name.lower(), f"the name {name}")
    require(0 < len(entry["description"]) <= 100, f"the description of {name}")
    require(len(options) <= 25 and len(choices) <= 25, f"{name} has more than 25 options or choices")
    required = [bool(each.get("required")) for each in options]
    require(required == sorted(required, reverse=True), f"the required options of {name} come first")
    own = len(name) + len(entry["description"]) + sum(len(f"{it['name']}{it['value']}") for it in choices)
    return own + sum(map(_characters, options))
