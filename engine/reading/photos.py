"""The text in a photo, with the `ocr` extra."""

import importlib.util
import warnings
from functools import cache
from io import BytesIO
from typing import Any, NamedTuple

from engine.errors import InvalidArgument, ToolMissing
from engine.lexicon.words import has_han
from engine.reading import cleaning, layout
from engine.reading.decoding import GAP
from engine.reading.document import Document
from engine.wording import tr
from engine.worker import Helper

MAX_PIXELS = 50_000_000
LONGEST_SIDE = 1280
# A picture that reads worse than this is tried the other way up.
READS_WELL = 0.95
SURE_OF_A_LINE = 0.8
SURE_OF_A_CHARACTER = 0.6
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
        "Global.text_score": 0.0,
        "Global.return_word_box": True,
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


class _Line(NamedTuple):
    """What was found in one box. It has a gap for each character that is in doubt."""

    text: str
    corners: layout.Corners
    confidence: float


def _lines(picture: Any) -> list[_Line]:
    found = _recogniser()(picture)
    if not found.txts:
        return []
    lines = []
    for text, corners, confidence, words in zip(
        found.txts, found.boxes, found.scores, found.word_results, strict=False
    ):
        for word, score, _ in words:
            if score < SURE_OF_A_CHARACTER and has_han(word):
                text = text.replace(word, GAP, 1)
        parts = layout.parted(text, corners.tolist(), [box for _, _, box in words])
        lines += [_Line(*part, confidence) for part in parts]
    return lines


def _confidence(lines: list[_Line]) -> float:
    return sum(line.confidence for line in lines) / max(1, len(lines))


def _recognised(data: bytes) -> Document:
    """The recogniser turns the tall lines that it finds, so two of a picture's four ways up are usually enough."""
    picture = _picture(data)
    lines = _lines(picture)
    if not lines:
        picture = picture.rotate(90, expand=True)
        lines = _lines(picture)
    if lines and _confidence(lines) < READS_WELL:
        lines = max(lines, _lines(picture.rotate(180)), key=_confidence)
    if not lines:
        raise InvalidArgument(tr("I found no text in that picture. Try a closer, straighter photo."))
    if 2 * sum(line.confidence >= SURE_OF_A_LINE for line in lines) < len(lines):
        raise InvalidArgument(tr("That picture is too unclear for me to read. Try a closer, sharper photo."))
    shown = [(line.text if line.confidence >= SURE_OF_A_LINE else GAP * len(line.text), line.corners) for line in lines]
    document = cleaning.from_pages([cleaning.lines_in("\n".join(layout.in_reading_order(shown)))], "set")
    gaps = tr("□ stands for what I could not make out.") if GAP in document.text else ""
    return document.with_notice(tr("I read this from a photo, so a character may be wrong.")).with_notice(gaps)
