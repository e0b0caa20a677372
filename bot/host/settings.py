"""What the host sets, in the environment or in a `.env` file in the working folder."""

import os
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Self

from platformdirs import user_data_path
from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL

from bot.delivery.shards import Shards
from bot.host import env_file
from bot.runtime.errors import StartupError
from bot.store.backups import Backups
from bot.store.embedded import cluster_in, postgres
from bot.store.urls import parse_url


def _folder(path: Path) -> Path:
    """Expand `~`. A path that the locale can't spell raises a `ValueError` here, and not at its first use."""
    return Path(os.fsdecode(os.path.expanduser(os.fsencode(path))))


class Settings(BaseSettings):
    """The host's settings, each from the variable of its name in capitals. An empty one counts as unset."""

    model_config = SettingsConfigDict(
        env_file=env_file.PATH,
        env_file_encoding=env_file.ENCODING,
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = None
    database_url: SecretStr | None = None
    hivepost_data_dir: Annotated[Path, AfterValidator(_folder)] = Field(
        default_factory=lambda: user_data_path("hivepost", appauthor=False),
        description="have only letters that this locale can write. Set LANG=C.UTF-8, or choose another",
    )
    discord_api_url: str | None = Field(
        default=None,
        pattern=r"^https?://.+/api/v10/?$",
        description="start with http:// or https:// and end in /api/v10",
    )
    discord_gateway_url: str | None = Field(
        default=None, pattern=r"^wss?://.+", description="start with ws:// or wss://"
    )
    hivepost_commands_per_minute: int = Field(
        default=300, ge=0, description="be a whole number, or 0 for no limit"
    )
    hivepost_shard_count: int = Field(default=1, ge=1, le=65536, description="be a whole number from 1 up")
    hivepost_shards: str | None = Field(
        default=None, pattern=r"^[0-9]{1,5}(-[0-9]{1,5})?$", description="be a number or a range, such as 0-3"
    )
    hivepost_metrics_port: int | None = Field(
        default=None, ge=1, le=65535, description="be a port number, from 1 to 65535"
    )
    hivepost_metrics_host: str = "127.0.0.1"

    @property
    def layout(self) -> Shards:
        count = self.hivepost_shard_count
        first, _, last = (self.hivepost_shards or f"0-{count - 1}").partition("-")
        ids = tuple(range(int(first), int(last or first) + 1))
        if not ids or ids[-1] >= count:
            raise StartupError(
                f"HIVEPOST_SHARDS must lie within 0-{count - 1}, since HIVEPOST_SHARD_COUNT is {count}."
            )
        return Shards(ids, count)

    @property
    def backups(self) -> Backups:
        return Backups(self.hivepost_data_dir / "backups")

    @property
    def has_database(self) -> bool:
        return bool(self.database_url) or cluster_in(self.hivepost_data_dir).exists()

    def database(self, *, share: bool = False) -> AbstractAsyncContextManager[URL]:
        """Return the database's URL, and keep it running if it is the built-in one."""
        if self.database_url:
            return nullcontext(parse_url(self.database_url.get_secret_value()))
        return postgres(self.hivepost_data_dir, share=share)

    @classmethod
    def load(cls) -> Self:
        """Read the settings, or raise a `StartupError` that names the faulty one."""
        try:
            env_file.check_lines(cls.model_fields)
            settings = cls()
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            rule = cls.model_fields[name].description or "be valid text"
            raise StartupError(f"{name.upper()} must {rule}.") from None
        except UnicodeDecodeError:
            raise StartupError("Can't read .env: it isn't UTF-8 text. Save it again as UTF-8.") from None
        except OSError as error:
            raise StartupError(f"Can't read .env: {error.strerror}.") from None
        if not (settings.discord_token and env_file.PATH.is_file()):
            env_file.check_name()
        return settings
