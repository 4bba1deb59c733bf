"""Fetch a model's files from Hugging Face or a mirror. A download that is cut short goes on from where it was."""

from pathlib import Path
from typing import NamedTuple

from engine.errors import BackendFailed
from engine.proxy import NO_PROXY, Proxy

SILENCE_SECONDS = 30.0
TRIES = 3


class Hub(NamedTuple):
    """Where models come from."""

    url: str = "https://huggingface.co"
    proxy: Proxy = NO_PROXY

    def fetch(self, repository: str, name: str, folder: Path) -> None:
        import httpx

        target = folder / name
        folder.mkdir(parents=True, exist_ok=True)
        for tries_left in reversed(range(TRIES)):
            try:
                if not target.exists():
                    self._continue(f"{self.url.rstrip('/')}/{repository}/resolve/main/{name}", target)
                return
            except httpx.HTTPError as error:
                if not tries_left:
                    problem = f"{repository} could not be downloaded ({type(error).__name__})."
                    raise BackendFailed(
                        f"{problem} Check HF_ENDPOINT, YIDIAN_PROXY and YIDIAN_WHISPER_MODEL."
                    ) from None

    def _continue(self, url: str, target: Path) -> None:
        import httpx
        from tqdm import tqdm

        part = target.with_name(f"{target.name}.part")
        held = part.stat().st_size if part.exists() else 0
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
        route = self.proxy.for_httpx(url)
        with httpx.stream(
            "GET", url, headers=headers, timeout=SILENCE_SECONDS, follow_redirects=True, **route
        ) as response:
            if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                part.unlink()
            response.raise_for_status()
            mode = "ab" if response.status_code == httpx.codes.PARTIAL_CONTENT else "wb"
            size = int(response.headers.get("Content-Length", 0))
            # The bar shows only on a terminal.
            with (
                part.open(mode) as file,
                tqdm(desc=target.name, total=size, unit="B", unit_scale=True, disable=None) as bar,
            ):
                for chunk in response.iter_bytes():
                    bar.update(file.write(chunk))
        part.replace(target)


PUBLIC_HUB = Hub()
