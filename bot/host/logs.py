"""The host's log, which never holds a token or a password."""

import logging
import re


class _Redacting(logging.Formatter):
    """Blanks the bot's token, an interaction's token and a URL's password, in tracebacks too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, "***")
        text = re.sub(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+", r"\1***", text)
        return re.sub(r"(://[^\s:/]*:)[^\s/]+@", r"\1***@", text)


def set_up(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
