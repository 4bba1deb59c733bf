"""A learner puts right a word that was cut or read wrongly: which word, and then what it is."""

from typing import NamedTuple

from bot.features.reader.place import Place
from bot.features.reader.sentences import sentence_at
from bot.kernel.turn import Turn
from bot.views.dictionary import all_senses
from bot.views.words import clip
from engine.errors import NotFound
from engine.lexicon.analysis import Token
from engine.lexicon.words import has_han
from engine.reading import fixes
from engine.reading.fixes import Fix, Key
from engine.wording import tr

SENSES_OFFERED = 4
MOST_WORDS = 60


class _Option(NamedTuple):
    """One thing that a word may really be."""

    label: str
    key: Key
    fix: Fix


async def fix(turn: Turn, place: Place, subject: str) -> None:
    """The subject is the sentence's number, then where the word starts, then the option, with `_` between."""
    number, *chosen = subject.split("_")
    sentence = sentence_at(turn, place, number)
    words = [token for token in place.tokens(turn, sentence) if has_han(token.text)]
    back = (tr("To the page"), place.data())
    if not chosen:
        buttons = [(word.text, place.data("fix", f"{number}_{word.start}")) for word in words[:MOST_WORDS]]
        question = tr("Which word is wrong?")
        turn.say(f"{sentence}\n{question}", [*buttons, back], long=True, replaces=True)
        return
    word = next((word for word in words if str(word.start) == chosen[0]), None)
    options = _options(turn, sentence, word, words) if word else []
    numbered = {str(count): option for count, option in enumerate(options, 1)}
    if not options or (chosen[1:] and chosen[1] not in numbered):
        raise NotFound(tr("That word is not on this page."))
    if chosen[1:]:
        option = numbered[chosen[1]]
        turn.write(fixes.keep, place.text, option.key, option.fix)
        turn.say(tr("Corrected, for this text: {what}", what=option.label), [back], replaces=True)
        return
    lines = [tr("What should it be?"), *(f"{count}. {option.label}" for count, option in numbered.items())]
    buttons = [(count, place.data("fix", f"{subject}_{count}")) for count in numbered]
    turn.say("\n".join(lines), [*buttons, back], long=True, replaces=True, keeps_chinese=True)


def _options(turn: Turn, sentence: str, word: Token, words: list[Token]) -> list[_Option]:
    key = fixes.key_of(sentence, word)
    options = []
    for reading in turn.lexicon.readings(word.simplified):
        for sense in all_senses(reading)[:SENSES_OFFERED]:
            label = turn.display.entry(reading._replace(gloss=clip(sense, 60)))
            options.append(_Option(label, key, Fix(kind="sense", reading=reading.pinyin, gloss=sense)))
    for at in range(1, len(word.text)):
        label = tr("Two words: {first} + {second}", first=word.text[:at], second=word.text[at:])
        options.append(_Option(label, key, Fix(kind="split", at=at)))
    whole = word.simplified
    for following in [None, *[other for other in words if other.start > word.start][:2]]:
        if following and following.start != word.start + len(whole):
            break
        whole += following.simplified if following else ""
        if following and (listed := turn.lexicon.get(whole)):
            options.append(_Option(turn.display.entry(listed), (whole, ""), Fix(kind="word")))
        if all(map(turn.lexicon.get, whole)):
            name_key = (whole, "") if following else key
            options.append(_Option(tr("A name: {name}", name=whole), name_key, Fix(kind="name")))
    return options
