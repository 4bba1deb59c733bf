"""A word as it is taught and looked up."""

from collections.abc import Set

from bot.views.chinese import Display
from engine import courses
from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import Token
from engine.lexicon.lexicon import Character, Lexicon
from engine.lexicon.traditional import in_traditional
from engine.lexicon.words import Line, Word
from engine.spans import joined
from engine.wording import tr

GLOSSED_WORDS = 14
FURTHER_SENSES = 5
GLOSS_IS_ENOUGH_UP_TO = 3
CHARACTERS_EXPLAINED = 2


def example_of(lexicon: Lexicon, word: Word) -> Line | None:
    return courses.of_text(word.hanzi).example(lexicon, word)


def further_senses(word: Word) -> list[str]:
    """The everyday senses that its gloss leaves out. For the first levels, the gloss is all that a learner needs."""
    if word.hsk and word.hsk <= GLOSS_IS_ENOUGH_UP_TO:
        return []
    shown = senses.plain_set(word.gloss.split(";"))
    further: dict[str, str] = {}
    for sense in word.senses:
        short = senses.short_gloss([sense]) if senses.is_everyday(sense) else ""
        if short and senses.plain(short) not in shown:
            further.setdefault(senses.plain(short), short)
    return list(further.values())[:FURTHER_SENSES]


def components(display: Display, word: Word, familiar: Set[str] = frozenset()) -> str:
    """One line of parts for the unfamiliar characters, and one mnemonic."""
    new = [character for character in dict.fromkeys(word.hanzi) if character not in familiar]
    if display.traditional:
        # The parts are those of the simplified form.
        new = [character for character in new if character in word.traditional]
        new = [character for character in new if _reads_the_same_in_both_scripts(display.lexicon, character)]
    found = [entry for entry in map(display.lexicon.character, new) if entry and entry.parts][:CHARACTERS_EXPLAINED]
    parts = "; ".join(f"{entry.character} = {entry.parts}" for entry in found)
    mnemonics = [entry.mnemonic for entry in found if _mnemonic_fits(display.lexicon, entry, word)]
    best = min(mnemonics, key=lambda mnemonic: word.hanzi not in mnemonic, default="")
    return joined("\n", [parts, best])


def _reads_the_same_in_both_scripts(lexicon: Lexicon, character: str) -> bool:
    """A part such as 几 in 机 would be converted into one that the character does not have."""
    entry = lexicon.character(character)
    return entry is not None and in_traditional(lexicon, entry.parts) == entry.parts


def _mnemonic_fits(lexicon: Lexicon, entry: Character, word: Word) -> bool:
    """A mnemonic is for its character's usual reading, or for a word that it names."""
    if not entry.mnemonic:
        return False
    if len(word.hanzi) > 1 and word.hanzi in entry.mnemonic:
        return True
    alone = lexicon.get(entry.character)
    here = zip(word.hanzi, map(pinyin.base, word.pinyin.split()), strict=False)
    return alone is not None and (entry.character, pinyin.base(alone.pinyin)) in here


def teaching_card(
    display: Display, word: Word, familiar: Set[str] = frozenset(), own: Line | str | None = None
) -> list[str]:
    """The word's entry, then its parts and an example where it has them. `own` may be laid out already."""
    local = [display.short(hanzi) for hanzi in display.lexicon.local_words_for(word.hanzi)]
    in_taiwan = tr("In Taiwan: {words}", words=", ".join(local)) if local else ""
    paragraphs: list[str] = [joined("\n", [display.entry(word, bold=True), in_taiwan])]
    if parts := components(display, word, familiar):
        paragraphs.append(parts)
    if example := own or example_of(display.lexicon, word):
        paragraphs.append(example if isinstance(example, str) else display.line(example))
    return paragraphs


def glosses(display: Display, tokens: list[Token]) -> str:
    words = list({token.word.id: token.word for token in tokens if token.word}.values())
    lines = [display.entry(word) for word in words[:GLOSSED_WORDS]]
    if len(words) > GLOSSED_WORDS:
        lines.append(tr("…and {count} more. Send a shorter piece for those.", count=len(words) - GLOSSED_WORDS))
    return "\n".join(lines)


def clip(text: str, length: int = 60) -> str:
    """The text on one line, with dots where it was cut."""
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 3] + "..."
