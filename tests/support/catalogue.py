"""The sentences of the source, as Babel finds them. Run as a program, it renews the template and the Chinese."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from engine import wording

ROOT = Path(__file__).parents[2]
TEMPLATE = wording.LOCALES / f"{wording.DOMAIN}.pot"
CHINESE = wording.LOCALES / wording.CHINESE / "LC_MESSAGES" / f"{wording.DOMAIN}.po"
KEYWORDS = {"tr": None, "later": None, "tr_count": (1, 2)}
OPENS, CLOSES = "«", "»"


def extracted():
    catalogue = Catalog(fuzzy=False)
    for package in ("bot", "engine"):
        for file, _, sentence, _, _ in extract_from_dir(ROOT / package, [("**.py", "python")], keywords=KEYWORDS):
            catalogue.add(sentence, locations=[(f"{package}/{file}", None)])
    return catalogue


def write_pseudo_locale(folder, code):
    """A catalogue that puts every sentence in brackets."""
    pseudo = Catalog(fuzzy=False)
    for message in extracted():
        if message.pluralizable:
            pseudo.add(message.id, tuple(OPENS + form + CLOSES for form in message.id))
        elif message.id:
            pseudo.add(message.id, OPENS + message.id + CLOSES)
    path = folder / code / "LC_MESSAGES" / f"{wording.DOMAIN}.mo"
    path.parent.mkdir(parents=True)
    with path.open("wb") as file:
        write_mo(file, pseudo)


def translations():
    with CHINESE.open("rb") as file:
        return read_po(file)


def compiled(catalogue):
    buffer = io.BytesIO()
    write_mo(buffer, catalogue)
    return buffer.getvalue()


def update_chinese():
    """A new sentence gets an empty translation, which a test refuses."""
    chinese = translations()
    dates = chinese.creation_date, chinese.revision_date
    chinese.update(extracted(), no_fuzzy_matching=True)
    chinese.creation_date, chinese.revision_date = dates
    with CHINESE.open("wb") as file:
        write_po(file, chinese, width=120, no_location=True, ignore_obsolete=True)
    CHINESE.with_suffix(".mo").write_bytes(compiled(translations()))


if __name__ == "__main__":
    TEMPLATE.parent.mkdir(exist_ok=True)
    with TEMPLATE.open("wb") as file:
        write_po(file, extracted(), width=120, omit_header=True)
    update_chinese()
