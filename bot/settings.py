"""Every setting, from the environment or `.env`. Nothing else reads the environment."""

import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

import platformdirs
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from engine.errors import InvalidArgument
from engine.proxy import SCHEMES, Proxy


def _url(*schemes: str) -> AfterValidator:
    def check(value: str) -> str:
        if value and not re.match(f"({'|'.join(schemes)})://[^/ ]", value):
            raise ValueError(f"must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
        return value

    return AfterValidator(check)


def _ids_in(value: str) -> frozenset[str]:
    """A Chinese keyboard gives its own commas and digits. An id is a Telegram id, a name in the terminal, or *."""
    return frozenset(re.findall(r"[^,;、。\s\"'“”\[\]]+", unicodedata.normalize("NFKC", value)))


def _id_list(value: str) -> str:
    if "@" in value:
        raise ValueError("takes numeric Telegram ids, not @names; the bot tells a stranger their id")
    if any(one[0] in "+-0123456789" and not re.fullmatch("[1-9][0-9]*", one) for one in _ids_in(value)):
        raise ValueError("has an entry that is no Telegram id; give whole numbers, separated by commas")
    return value


def _key(value: SecretStr) -> SecretStr:
    if not re.fullmatch("[!-~]*", value.get_secret_value().strip()):
        raise ValueError("has a space or an unusual character in it")
    return SecretStr(value.get_secret_value().strip())


def _proxy_url(value: SecretStr, named: str = "") -> SecretStr:
    """A bare host and port is an HTTP proxy, as it is for curl."""
    url = value.get_secret_value().strip()
    if not url:
        return value
    url = url if "://" in url else f"http://{url}"
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in SCHEMES and parts.hostname and (parts.port or parts.scheme.startswith("http")):
            return SecretStr(url)
    raise ValueError(f"{named}must be like http://host:port or socks5://host:port")


def _json_object(value: Any) -> Any:
    with suppress(ValueError):
        if isinstance(found := json.loads(value) if isinstance(value, str) else value, dict):
            return found
    raise ValueError("""must be a JSON object in single quotes, such as '{"enable_thinking": false}'""")


Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
Key = Annotated[SecretStr, AfterValidator(_key)]
ProxyUrl = Annotated[SecretStr, AfterValidator(lambda value: _proxy_url(value))]
Ids = Annotated[str, AfterValidator(_id_list)]
Amount = Annotated[int, Field(ge=0)]
Length = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Settings(BaseSettings):
    """What the operator has set. A field is its variable's name in lower case."""

    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", str_strip_whitespace=True
    )

    yidian_data_dir: Folder = Field(default_factory=lambda: platformdirs.user_data_path("yidian"))
    yidian_cache_dir: Folder = Field(default_factory=lambda: platformdirs.user_cache_path("yidian"))
    yidian_content_dir: Folder | None = None

    telegram_bot_token: Key = SecretStr("")
    telegram_api_url: Annotated[str, _url("https", "http")] = "https://api.telegram.org"
    yidian_admins: Ids = ""
    yidian_allowed_users: Ids = ""
    yidian_distress_alerts: bool = False
    yidian_helpline: str = Field(default="", max_length=300)
    yidian_webhook_url: Annotated[str, _url("https", "http")] = ""
    yidian_webhook_secret: Key = SecretStr("")
    yidian_webhook_host: str = "127.0.0.1"
    yidian_webhook_port: int = Field(default=8080, ge=1, le=65535)

    openai_api_key: Key = SecretStr("")
    openai_base_url: Annotated[str, _url("https", "http")] = ""
    openai_model: str = "gpt-5.4-mini"
    yidian_model_options: Annotated[dict[str, Any], NoDecode, BeforeValidator(_json_object)] = {}
    yidian_model_timeout: Length | None = None
    yidian_model_jobs: Literal["auto", "all"] = "auto"

    azure_speech_key: Key = SecretStr("")
    azure_speech_region: str = ""
    azure_speech_host: Annotated[str, _url("wss", "ws")] = ""
    azure_tts_host: Annotated[str, _url("wss", "ws")] = ""
    yidian_azure_concurrency: int = Field(default=1, ge=1)
    yidian_speech_timeout: Length = 12
    yidian_tts: Literal["edge", "azure", "off"] = "edge"
    yidian_edge_tts_url: Annotated[str, _url("wss", "ws")] = ""
    yidian_stt: Literal["auto", "azure", "openai", "whisper", "off"] = "auto"
    yidian_stt_model: str = ""
    yidian_whisper_model: str = "small"
    hf_endpoint: Annotated[str, _url("https", "http")] = "https://huggingface.co"

    yidian_proxy: ProxyUrl = SecretStr("")
    # The usual variables, which count where that one is not set.
    https_proxy: SecretStr = SecretStr("")
    all_proxy: SecretStr = SecretStr("")
    no_proxy: str = ""

    yidian_learner_daily_tokens: Amount = 200_000
    yidian_daily_tokens: Amount = 2_000_000
    yidian_learner_daily_azure_seconds: Amount = 1800
    yidian_daily_azure_seconds: Amount = 7200
    yidian_messages_per_minute: Amount = 60
    yidian_rate_limiter: bool = True

    yidian_lesson_warm_up_minutes: Length = 5
    yidian_lesson_main_minutes: Length = 20
    yidian_lesson_wrap_up_minutes: Length = 5
    yidian_lesson_gap_minutes: Length = 5
    yidian_lesson_absence_minutes: Length = 120

    yidian_synchronous: Literal["NORMAL", "FULL"] = "FULL"
    yidian_keep_recordings_days: Amount = 90
    yidian_keep_backups_days: Amount = 30
    yidian_keep_caches_days: Amount = 180
    yidian_log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        if self.azure_speech_key and not (self.azure_speech_region or self.azure_speech_host):
            raise ValueError("AZURE_SPEECH_KEY needs AZURE_SPEECH_REGION, such as westeurope")
        if self.yidian_webhook_url and not re.fullmatch(r"[\w-]{8,256}", self.yidian_webhook_secret.get_secret_value()):
            raise ValueError("YIDIAN_WEBHOOK_URL needs a YIDIAN_WEBHOOK_SECRET of 8 to 256 letters, digits, _ or -")
        if not self.yidian_proxy:
            _proxy_url(self.https_proxy or self.all_proxy, "HTTPS_PROXY or ALL_PROXY ")
        if "*" in self.admins:
            raise ValueError("YIDIAN_ADMINS cannot be *")
        return self

    @property
    def admins(self) -> frozenset[str]:
        return _ids_in(self.yidian_admins)

    @property
    def allowed_users(self) -> frozenset[str]:
        return _ids_in(self.yidian_allowed_users)

    @property
    def proxy(self) -> Proxy:
        url = _proxy_url(self.yidian_proxy or self.https_proxy or self.all_proxy)
        return Proxy(url.get_secret_value(), exceptions=self.no_proxy)

    @property
    def has_model(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def has_azure(self) -> bool:
        return bool(self.azure_speech_key or self.azure_speech_host)

    @property
    def secrets(self) -> list[str]:
        return [value.get_secret_value() for value in vars(self).values() if isinstance(value, SecretStr) and value]


def load_settings() -> Settings:
    """A wrong value is named, never quoted: it may be a key."""
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = "".join(str(part).upper() + ": " for part in problem["loc"][:1])
        raise InvalidArgument(f"{name}{problem['msg'].removeprefix('Value error, ')}.") from None
    except UnicodeDecodeError:
        raise InvalidArgument("Save .env as UTF-8.") from None
