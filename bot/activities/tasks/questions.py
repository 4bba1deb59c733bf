"""The wording of review questions, their options and their hints."""

import re

from bot.activities.tasks.scaffolds import GAP, safe_hint
from bot.activities.turn import Turn
from bot.orchestrator.rounds import Kind
from bot.views.coaching import SHAPES
from bot.views.words import clip, components, example_of
from engine.lexicon import pinyin
from engine.lexicon.words import Line, Word, only_han
from engine.practice.options import wrong_options

LABEL_LENGTH = 60


def label(word: Word) -> str:
    return clip(word.gloss, LABEL_LENGTH)


def options(turn: Turn, word: Word) -> list[str]:
    pool: list[Word] = []
    if not word.is_chinese:
        from engine.content import lessons

        pool = lessons.all_words()
        word = next((listed for listed in pool if listed.id == word.id and listed.gloss == word.gloss), word)
    labels = [label(word), *map(label, wrong_options(turn.lexicon, word, turn.rng, pool=pool))]
    return turn.rng.sample(labels, len(labels))


def narrowed(turn: Turn, word: Word, labels: list[str]) -> list[str]:
    kept = {label(word), *turn.rng.sample([other for other in labels if other != label(word)], min(1, len(labels)))}
    return [option for option in labels if option in kept]


def _gapped(turn: Turn, word: Word, example: Line) -> str:
    return turn.display.sentence(example.text.replace(word.hanzi, GAP))


def prompt(turn: Turn, word: Word, kind: Kind) -> str:
    how = " (Pinyin with tones, or characters.)" if word.is_chinese else ""
    example = example_of(turn.lexicon, word)
    match kind:
        case "meaning":
            return f"What does {turn.display.word(word)} mean?"
        case "pinyin":
            return f"How is {turn.display.written(word)} read? Type its pinyin, with tones."
        case "dictation":
            return f"Listen, and type what you hear.{how}"
        case "sentence":
            return f"Write a short sentence of your own with {turn.display.word(word)}."
        case "say":
            return f'Say "{word.gloss}" in Mandarin, in a voice note. Typing works too.'
        case "gap" if example:
            return "\n".join(
                filter(None, [f"Fill the gap. It means: {word.gloss}", _gapped(turn, word, example), example.english])
            )
    return f'How do you say "{word.gloss}"?{how}' if word.is_chinese else f'Which word means "{word.gloss}"?'


def hint(turn: Turn, word: Word, kind: Kind, number: int) -> str:
    """The first that does not give the answer away."""
    example, syllables = example_of(turn.lexicon, word), word.pinyin.split()
    if kind == "sentence":
        return f"Hint: it means {word.gloss}." if word.gloss else "Hint: any true sentence will do."
    if kind == "meaning":
        context = [f"It is used like this:\n{turn.display.sentence(example.text)}"] if example else []
        candidates, answers = (
            [*context, components(turn.display, word).split("\n")[0]] if number == 1 else ["It is one of these two."],
            word.gloss.split(";"),
        )
    else:
        outline = " ".join(syllable[0] * (len(syllable) > 2) + "_" for syllable in syllables) or word.hanzi[
            :number
        ] + "_" * (len(word.hanzi) - number)
        tones = ", then ".join(SHAPES[pinyin.tone(syllable)] for syllable in syllables if syllable != pinyin.ERHUA)
        candidates = [
            f"It starts like this: {outline}" + (f", and the tone is {tones}." if number > 1 and tones else "")
        ]
        answers = [word.hanzi]
    safe = safe_hint(turn, candidates, [answer.strip().removeprefix("to ") for answer in answers])
    return f"Hint: {safe or 'think of where you last met it.'}"


def is_sentence_with(word: Word, text: str) -> bool:
    if word.is_chinese:
        return word.hanzi.removesuffix("儿") in text and len(only_han(text)) >= len(word.hanzi) + 2
    return (
        len(text.split()) > 2
        and re.search(rf"\b{re.escape(word.hanzi.removesuffix('e').removesuffix('y'))}", text.lower()) is not None
    )
