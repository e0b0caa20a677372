"""Reading the commands that a page or a post mentions."""

import re

from discord.app_commands import Group

from bot.app import load_features

COMMANDS = {
    each.qualified_name: each
    for top in load_features()
    for each in (top, *(top.walk_commands() if isinstance(top, Group) else ()))
}

_OPTION = re.compile(r"(?:^| +)([a-z_]+):")
_SLASH = re.compile(r"/(?!(?:tmp|data|health|healthz|metrics)$)[a-z]+(?: .*)?")


def examples(text):
    """Return each span of inline code, and each line of a code block."""
    parts = text.split("```")
    spans = [" ".join(span.split()) for prose in parts[::2] for span in re.findall(r"`([^`]+)`", prose)]
    lines = [line for block in parts[1::2] for line in block.splitlines()[1:]]
    return spans + [re.sub(r"^(\w+: +|\$ )| +# .*| {3,}.*", "", line.strip()) for line in lines]


def slash(example):
    """Split `/gang create name:Iron Roses` into its command, any other words, and its options."""
    head, *pairs = _OPTION.split(example[1:])
    words = head.split()
    length = next((at for at in (3, 2, 1) if " ".join(words[:at]) in COMMANDS), 0)
    options = {name: value.strip() for name, value in zip(pairs[::2], pairs[1::2], strict=True)}
    return COMMANDS.get(" ".join(words[:length])), words[length:], options


def fault(example):
    command, words, options = slash(example)
    if command is None or (isinstance(command, Group) and (options or set(words) - {"..."})):
        return "no such command"
    known = {each.display_name: each for each in getattr(command, "parameters", ())}
    for name, value in options.items():
        if name not in known:
            return f"no option {name}"
        choices = {str(text).casefold() for each in known[name].choices for text in (each.name, each.value)}
        if value and choices and value.casefold() not in choices:
            return f"{name} can't be {value}"
    # Discord puts what is typed after a command into its first option, if that is required.
    words = words[any(each.required for each in known.values()) :]
    return next((f"no option {word}" for word in words if word.strip("[]") not in {*known, "..."}), None)


def faults_in(text):
    """`/game` stands for any of the small games."""
    slashes = (re.sub(r"^/game\b", "/arkbound", each) for each in examples(text) if _SLASH.fullmatch(each))
    return [f"{each}: {why}" for each in slashes if (why := fault(each))]
