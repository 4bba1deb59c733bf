"""What the pictures share: Okabe and Ito's colour-blind-safe colours, and a font that ships with matplotlib."""

import io
from functools import cache
from importlib.resources import files

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

BLUE = "#0072B2"
SKY = "#56B4E9"
ORANGE = "#E69F00"
VERMILION = "#D55E00"
GREY = "#6B6B6B"
PALE = "#DCDCDC"
INK = "#1A1A1A"
DPI = 100


def new_figure(width: float, height: float) -> Figure:
    figure = Figure(figsize=(width, height), dpi=DPI, facecolor="white")
    FigureCanvasAgg(figure)
    return figure


def as_png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", pil_kwargs={"compress_level": 2})
    figure.clear()
    return buffer.getvalue()


def font_for(text: str) -> list[str]:
    """The families to draw a text in. The Chinese font is large, so it is loaded only when it is needed."""
    return ["DejaVu Sans"] if text.isascii() else ["DejaVu Sans", _chinese_font()]


@cache
def _chinese_font() -> str:
    fontManager.addfont(str(files("noto_cjk_sans_otc") / "NotoSansCJK-Regular.ttc"))
    return "Noto Sans CJK SC"
