"""What can be said, with no model, to a question about English words."""

import re
from pathlib import Path

from bot.meaning.meanings import ABOUT_LANGUAGE, Request
from engine.content import definitions
from engine.content import lessons as content
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.search import word_or_chunk
from engine.lexicon.words import HAN_RUN, Word, has_han
from engine.spans import joined
from engine.wording import tr

MOST_TRANSLATED = 2
# A longer meaning is a dictionary's explanation, and nothing to learn by heart.
LONGEST_CARD = 3
LONGEST_CHINESE_WORD = 5


def explanation(lexicon: Lexicon, own: Path | None, request: Request) -> str:
    """Explain the pair of words, the phrase, the word or the Chinese word asked about. Empty if none is shipped."""
    if has_han(request.about):
        return in_english(lexicon, request.about)
    if request.kind in ("compare", "why", "explain") and (told := _pair(own, request)):
        return told
    if request.kind in ("mean", "examples", "explain", "entry"):
        return _phrase(own, request.text) or _word(request.about)
    return joined(" ", map(_word, request.named)) if request.kind == "compare" else ""


def _words(text: str) -> list[str]:
    return [word.strip("'") for word in re.findall(r"[a-z']+", text.lower().replace("’", "'"))]


def _pair(own: Path | None, request: Request) -> str:
    """The note on two of the request's words, with those that it names before any others."""
    pairs = content.answers(own).pairs
    named = set(_words(" ".join(request.named)))
    present = [pair for pair in pairs if set(pair.split()) <= set(_words(request.text))]
    best = max(present, key=lambda pair: (len(named & set(pair.split())), len(pair)), default="")
    is_what_was_named = bool(named & set(best.split())) or not named
    return pairs[best] if best and is_what_was_named else ""


def _phrase(own: Path | None, text: str) -> str:
    phrases = content.answers(own).phrases
    plain = f" {' '.join(_words(text))} "
    phrase = max((phrase for phrase in phrases if f" {phrase} " in plain), key=len, default="")
    return _meaning(phrase, *phrases[phrase]) if phrase else ""


def _word(text: str) -> str:
    entry = definitions.find(re.sub("^(an?|the|to) ", "", text.lower())) if text else None
    return _meaning(entry.word.hanzi, entry.word.gloss, entry.example) if entry else ""


def _meaning(term: str, meaning: str, example: str) -> str:
    told = tr('"{word}" means {meaning}.', word=term.capitalize(), meaning=meaning)
    return told if "?" in example else joined(" ", [told, tr("For example: {sentence}", sentence=example)])


def in_english(lexicon: Lexicon, text: str) -> str:
    meanings = _translations(lexicon, text).values()
    return tr('In English you can say "{words}".', words=tr('" and "').join(meanings)) if meanings else ""


def _translations(lexicon: Lexicon, text: str) -> dict[str, str]:
    """A word or two in an English sentence get their English. A whole Chinese sentence does not."""
    runs = list(dict.fromkeys(HAN_RUN.findall(text)))
    if not 0 < len(runs) <= MOST_TRANSLATED or max(map(len, runs)) > LONGEST_CHINESE_WORD:
        return {}
    meanings = []
    for run in runs:
        words = [token.word for token in analyse(lexicon, run)]
        if len(words) != 1 or words[0] is None:
            return {}
        meanings.append(re.sub(r"\(.*?\)|[^A-Za-z '-]", "", words[0].gloss.split(";")[0]).strip())
    return dict(zip(runs, meanings, strict=True)) if all(meanings) else {}


def words_asked_for(lexicon: Lexicon, text: str, request: Request | None) -> list[Word]:
    """The English words that a question, or a Chinese word in an English sentence, asks for."""
    # In "why 'for'? 为什么", the Chinese is the question, and no word that is wanted.
    if has_han(text) and (request is None or request.kind not in ABOUT_LANGUAGE or has_han(request.about)):
        pairs = [pair for pair in _translations(lexicon, text).items() if len(pair[1].split()) <= LONGEST_CARD]
        return [word_or_chunk(lexicon, meaning.removeprefix("to "), _defined(meaning) or run) for run, meaning in pairs]
    asks_for_a_meaning = request is not None and request.kind in ("mean", "entry", "explain") and bool(request.about)
    entry = definitions.find(request.about.lower()) if request and asks_for_a_meaning else None
    return [entry.word] if entry else []


def _defined(word: str) -> str:
    entry = definitions.exactly(word.removeprefix("to "))
    return entry.word.gloss if entry else ""
