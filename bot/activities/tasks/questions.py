"""The wording of review questions, their options and their hints."""

from bot.activities.tasks.scaffolds import GAP, safe_hint
from bot.kernel.turn import Turn
from bot.orchestrator.rounds import Kind
from bot.views.words import clip, components, example_of
from engine import courses, released
from engine.coaching.assessed import SHAPES
from engine.lexicon import pinyin
from engine.lexicon.words import Word
from engine.spans import joined
from engine.wording import tr

LABEL_LENGTH = 60


def label(word: Word) -> str:
    return clip(word.gloss, LABEL_LENGTH)


def options(turn: Turn, word: Word) -> list[str]:
    wrong = courses.of_text(word.hanzi).wrong_options(turn.lexicon, word, turn.rng)
    labels = [label(option) for option in (word, *wrong)]
    return turn.rng.sample(labels, len(labels))


def narrowed(turn: Turn, word: Word, labels: list[str]) -> list[str]:
    """The right option and one other, in their order."""
    wrong = [option for option in labels if option != label(word)]
    kept = {label(word), *turn.rng.sample(wrong, min(1, len(wrong)))}
    return [option for option in labels if option in kept]


def prompt(turn: Turn, word: Word, kind: Kind) -> str:
    phrases = courses.of_text(word.hanzi).phrases
    match kind:
        case "meaning":
            return tr("What does {word} mean?", word=turn.display.word(word))
        case "pinyin":
            return tr("How is {word} read? Type its pinyin, with tones.", word=turn.display.written(word))
        case "dictation":
            return tr(phrases.ask_dictation)
        case "sentence":
            return tr("Write a short sentence of your own with {word}.", word=turn.display.word(word))
        case "say":
            return tr('Say "{meaning}" in Mandarin, in a voice note. Typing works too.', meaning=word.gloss)
        case "gap" if example := example_of(turn.lexicon, word):
            gapped = turn.display.sentence(example.text.replace(word.hanzi, GAP))
            return joined("\n", [tr("Fill the gap. It means: {meaning}", meaning=word.gloss), gapped, example.english])
    return tr(phrases.ask_for_word, meaning=word.gloss)


def hint(turn: Turn, word: Word, kind: Kind, number: int) -> str:
    """The first or second hint, which never gives the answer away."""
    if kind == "sentence" and word.gloss:
        return tr("Hint: it means {meaning}.", meaning=word.gloss)
    if kind == "sentence":
        return tr("Hint: any true sentence will do.")
    if kind == "meaning":
        candidates = _meaning_hints(turn, word, number)
        answers = word.gloss.split(";")
    else:
        candidates = [_form_hint(word, number)]
        answers = [word.hanzi]
    if safe := safe_hint(turn, candidates, [answer.strip().removeprefix("to ") for answer in answers]):
        return tr("Hint: {hint}", hint=safe)
    return tr("Hint: think of where you last met it.")


def _meaning_hints(turn: Turn, word: Word, number: int) -> list[str]:
    if number > 1:
        return [tr("It is one of these two.")]
    parts, _, _ = components(turn.display, word).partition("\n")
    if example := example_of(turn.lexicon, word):
        return [joined("\n", [tr("It is used like this:"), turn.display.sentence(example.text)]), parts]
    return [parts]


def _form_hint(word: Word, number: int) -> str:
    syllables = word.pinyin.split()
    if not syllables:
        return tr("It starts like this: {outline}", outline=word.hanzi[:number].ljust(len(word.hanzi), "_"))
    # The first letter of a syllable of one letter would be all of it.
    outline = " ".join(f"{syllable[0]}_" if len(syllable) > 2 else "_" for syllable in syllables)
    if number == 1:
        return tr("It starts like this: {outline}", outline=outline)
    shapes = [tr(SHAPES[pinyin.tone(syllable)]) for syllable in syllables if syllable != pinyin.ERHUA]
    tones = tr(", then ").join(shapes)
    return tr("It starts like this: {outline}, and the tone is {tones}.", outline=outline, tones=tones)


released.forward(__name__)
