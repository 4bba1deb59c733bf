"""A text in each kind of file that the reader takes."""

import io
import zipfile
from pathlib import Path

import matplotlib
from PIL import Image, ImageDraw, ImageFont


def epub(chapters, title="Book"):
    """The chapters are stored in the wrong order, as only the spine says what the right one is."""
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{number}" href="text/part%20{number}.xhtml"/>' for number in numbers)
    spine = "".join(f'<itemref idref="c{number}"/>' for number in numbers)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="OPS/book.opf"/></container>')
        book.writestr("OPS/book.opf", f"<package><title>{title}</title>{items}<spine>{spine}</spine></package>")
        for number in reversed(numbers):
            page = f"<html><head><title>x</title><style>p {{}}</style></head><body>{chapters[number]}</body></html>"
            book.writestr(f"OPS/text/part {number}.xhtml", page)
    return buffer.getvalue()


def pdf(pages):
    """Each page is a list of lines."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", font]
    for lines in pages:
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines)
        stream = f"BT /F 12 Tf 16 TL 20 800 Td {shown}ET"
        resources = "/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def subtitles(lines, mark=","):
    cues = [f"{n}\n00:00:{n:02}{mark}000 --> 00:00:{n:02}{mark}900\n<i>{line}</i>\n" for n, line in enumerate(lines, 1)]
    return "\n".join(cues)


def photo(lines, font=None, size=(1280, 960)):
    font = font or Path(matplotlib.get_data_path()) / "fonts/ttf/DejaVuSans.ttf"
    picture = Image.new("RGB", size, "ivory")
    ImageDraw.Draw(picture).multiline_text(
        (40, 40), "\n".join(lines), "black", ImageFont.truetype(font, 40), spacing=24
    )
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG")
    return buffer.getvalue()
