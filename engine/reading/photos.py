"""The text in a photo, with the `ocr` extra."""

import importlib.util
import warnings
from functools import cache
from io import BytesIO
from typing import Any

from engine.errors import InvalidArgument, ToolMissing
from engine.reading.sources import Document, tidied, unwrapped
from engine.wording import tr
from engine.worker import Helper

MAX_PIXELS = 50_000_000
LONGEST_SIDE = 1280
# It holds half a gigabyte, so it does not stay long.
HELPER = Helper("reading photos", deadline=60, idle_seconds=120)


def is_installed() -> bool:
    return importlib.util.find_spec("rapidocr") is not None


async def read(data: bytes) -> Document:
    if not is_installed():
        advice = tr("I can't read photos on this bot. Whoever runs it can add the ocr extra: pip install '.[ocr]'")
        raise ToolMissing(advice)
    return await HELPER.run(_recognised, data)


@cache
def _recogniser() -> Any:
    from rapidocr import RapidOCR

    settings = {
        "Global.log_level": "error",
        "Global.use_cls": False,
        "Det.limit_type": "max",
        "Det.limit_side_len": 960,
        "Rec.rec_batch_num": 1,
        "EngineConfig.onnxruntime.intra_op_num_threads": 1,
    }
    return RapidOCR(params=settings)


def _picture(data: bytes) -> Any:
    from PIL import Image, ImageOps

    too_large = InvalidArgument(tr("That picture has more than {limit} megapixels.", limit=MAX_PIXELS // 10**6))
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(data))
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
        upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InvalidArgument(tr("I can't open that picture. Send it as a photo, a JPEG or a PNG.")) from None
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")


def _recognised(data: bytes) -> Document:
    picture = _picture(data)
    lines = _recogniser()(picture).txts
    if not lines:
        raise InvalidArgument(tr("I found no text in that picture. Try a closer, straighter photo."))
    return Document(tidied(unwrapped(lines)), notice=tr("I read this from a photo, so a character may be wrong."))
