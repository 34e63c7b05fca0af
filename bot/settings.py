"""This module reads the operator's settings from the environment or `.env`. `.env.example` describes each."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.store.database import QUOTA_MB, RESERVE_MB
from engine.core.errors import Malformed

WHERE_TOKENS_ARE = "Copy it from https://discord.com/developers/applications (your application, Bot, Reset Token)"


class HostSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    automa_database: Path = Path("automa.db")
    automa_library: Path | None = None
    automa_shard_count: PositiveInt | None = None
    automa_shard_ids: Annotated[list[NonNegativeInt] | None, NoDecode, Field(min_length=1)] = None
    automa_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    automa_quota_mb: PositiveInt = QUOTA_MB
    automa_reserve_mb: NonNegativeInt = RESERVE_MB

    @field_validator("automa_database", "automa_library")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        return path and path.expanduser()

    @field_validator("automa_shard_ids", mode="before")
    @classmethod
    def _split(cls, ids: Any) -> Any:
        return ids.strip(" []").replace(",", " ").split() if isinstance(ids, str) else ids

    @field_validator("automa_log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.strip().upper()

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if ids := self.automa_shard_ids:
            if self.automa_shard_count is None:
                raise ValueError("AUTOMA_SHARD_IDS needs AUTOMA_SHARD_COUNT, the number of shards over all processes")
            if max(ids) >= self.automa_shard_count or len(set(ids)) < len(ids):
                raise ValueError(f"AUTOMA_SHARD_IDS must be different numbers from 0 to {self.automa_shard_count - 1}")
        return self

    @property
    def token(self) -> str:
        """Return the token without the quotes that `docker run --env-file` keeps, or the prefix of an HTTP header."""
        token = self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()
        if not token:
            raise Malformed(f"DISCORD_TOKEN is not set. {WHERE_TOKENS_ARE} into .env or the environment.")
        if not all("!" <= character <= "~" for character in token):
            raise Malformed(f"DISCORD_TOKEN holds a space or a character that no token has. {WHERE_TOKENS_ARE}.")
        return token


def load_settings() -> HostSettings:
    try:
        return HostSettings()
    except UnicodeDecodeError:
        raise Malformed(".env is not UTF-8 text. Save it again with that encoding.") from None
    except OSError as error:
        raise Malformed(f"Cannot read .env: {error.strerror}.") from None
    except ValidationError as error:
        # The error's own text quotes its input, which may hold the token.
        first = error.errors()[0]
        name = f"{str(first['loc'][0]).upper()}: " if first["loc"] else ""
        raise Malformed(f"{name}{first['msg'].removeprefix('Value error, ')}. See .env.example.") from None
