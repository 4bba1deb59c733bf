"""What a lesson says, with no model, to a pupil's question. Where it has no answer, it says so."""

import re

from bot.activities.lesson.listening import is_a_question, word_asked_about
from bot.kernel.turn import Turn
from bot.orchestrator.lesson.script import Script
from engine.content import definitions
from engine.content import lessons as content
from engine.lexicon.analysis import analyse
from engine.lexicon.words import HAN_RUN
from engine.spans import joined
from engine.wording import tr

MOST_TRANSLATED = 2
LONGEST_CHINESE_WORD = 5
_COMPARES = re.compile(r"\b(differen\w+|or|same|between|use|vs)\b")
_ASKS_MEANING = re.compile(r"\b(mean\w*|what is|what's|explain|understand)\b")
_ABOUT_THE_TUTOR = re.compile(r"\b(do you|did you|have you|are you|and you|about you|you like|your)\b")


def explanation(turn: Turn, text: str) -> str:
    """Of a pair of words, a phrase, a word or a Chinese word. Empty if the text asks for none that is shipped."""
    return _pair(turn, text) or _phrase(turn, text) or _word(text) or in_english(turn, text)


def _pair(turn: Turn, text: str) -> str:
    words = set(re.findall(r"[a-z']+", text.lower().replace("’", "'").replace("'", " ")))
    if not (_COMPARES.search(text.lower()) and is_a_question(text)):
        return ""
    pairs = content.answers(turn.services.content_dir).pairs
    joined_by = r"\W+(?:and|or|vs|from|with|versus|when to use)\W+"
    named = []
    for pair in (pair for pair in pairs if set(pair.split()) <= words):
        first, second = pair.split()
        if re.search(rf"\b({first}{joined_by}{second}|{second}{joined_by}{first})\b", text.lower()):
            named.append(pair)
    return pairs[max(named, key=len)] if named else ""


def _phrase(turn: Turn, text: str) -> str:
    phrases = content.answers(turn.services.content_dir).phrases
    plain = " ".join(re.findall(r"[a-z']+", text.lower().replace("’", "'"))).replace(" '", " ").replace("' ", " ")
    named = [phrase for phrase in phrases if f" {phrase} " in f" {plain.rstrip(chr(39))} "]
    if not (named and _ASKS_MEANING.search(plain) and (is_a_question(text) or "understand" in plain)):
        return ""
    phrase = max(named, key=len)
    return _meaning(phrase, *phrases[phrase])


def _word(text: str) -> str:
    entry = definitions.find(asked) if (asked := word_asked_about(text)) else None
    return _meaning(entry.word.hanzi, entry.word.gloss, entry.example) if entry else ""


def _meaning(term: str, meaning: str, example: str) -> str:
    told = tr('"{word}" means {meaning}.', word=term.capitalize(), meaning=meaning)
    return told if "?" in example else joined(" ", [told, tr("For example: {sentence}", sentence=example)])


def in_english(turn: Turn, text: str) -> str:
    """A word or two in an English sentence get their English. A whole Chinese sentence does not."""
    runs = list(dict.fromkeys(HAN_RUN.findall(text)))
    if not 0 < len(runs) <= MOST_TRANSLATED or max(map(len, runs)) > LONGEST_CHINESE_WORD:
        return ""
    meanings = []
    for run in runs:
        words = [token.word for token in analyse(turn.lexicon, run)]
        if len(words) != 1 or words[0] is None:
            return ""
        meanings.append(re.sub(r"\(.*?\)|[^A-Za-z '-]", "", words[0].gloss.split(";")[0]).strip())
    if not all(meanings):
        return ""
    return tr('In English you can say "{words}".', words=tr('" and "').join(meanings))


def honest_no(turn: Turn, script: Script, text: str) -> str:
    """For a question that `explanation` could not answer."""
    if word_asked_about(text):
        return tr("Sorry, I have no definition of that word.")
    if _ABOUT_THE_TUTOR.search(text.lower()):
        return script.phrase(content.talk(turn.services.content_dir).asked_back, turn.rng)
    return tr("Sorry, I can't answer that one. It would be a good question for your teacher.")
