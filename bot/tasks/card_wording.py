"""The wording of review questions, their options and their hints."""

import re

from bot.kernel.turn import Turn
from bot.orchestrator.rounds import Kind
from bot.tasks import scaffolds
from bot.tasks.scaffolds import GAP, safe_hint
from bot.views.words import clip, components
from engine import courses
from engine.coaching.assessed import SHAPES
from engine.courses.meanings import WRONG_OPTIONS
from engine.lexicon import pinyin, zhuyin
from engine.lexicon.readings import is_ambiguous
from engine.lexicon.words import Word, has_han
from engine.scheduling import cards
from engine.spans import joined
from engine.wording import tr

LABEL_LENGTH = 60
OWN_CARDS_TRIED = 200


def label(word: Word) -> str:
    return clip(word.gloss, LABEL_LENGTH)


def options(turn: Turn, word: Word) -> list[str]:
    course = courses.of_text(word.hanzi)
    wrong = _alike_among_own(turn, word) or course.wrong_options(turn.lexicon, word, turn.rng)
    labels = [label(option) for option in (word, *wrong)]
    return turn.rng.sample(labels, len(labels))


def _alike_among_own(turn: Turn, word: Word) -> list[Word]:
    """Beside the dictionary's meanings, a whole sentence's or one in Chinese would give itself away."""

    def kind_of(one: Word) -> tuple[bool, bool]:
        return has_han(one.gloss), turn.course.is_sentence(one)

    if not any(kind_of(word)):
        return []
    own = [card.word(turn.record) for card in cards.of_course(turn.record, turn.course.code, OWN_CARDS_TRIED)]
    meant = set(re.findall(r"\w+", word.gloss)) if has_han(word.gloss) else {word.gloss}
    alike = {one.gloss: one for one in own if kind_of(one) == kind_of(word) and one.gloss}
    others = [one for one in alike.values() if not any(part in one.gloss for part in meant)]
    return turn.rng.sample(others, min(WRONG_OPTIONS, len(others)))


def own_sentence(turn: Turn, word: Word) -> str:
    """The sentence in which the learner met the word, if it has the word just as it is spelt."""
    card = cards.get(turn.record, word.id)
    return card.sentence if card and turn.course.gapped(card.sentence, word, GAP) != card.sentence else ""


def _gapped(turn: Turn, sentence: str, word: Word) -> str:
    return turn.display.sentence(courses.of_text(word.hanzi).gapped(sentence, word, GAP))


def narrowed(turn: Turn, word: Word, labels: list[str]) -> list[str]:
    """The right option and one other, in their order."""
    wrong = [option for option in labels if option != label(word)]
    kept = {label(word), *turn.rng.sample(wrong, min(1, len(wrong)))}
    return [option for option in labels if option in kept]


def _is_mature(turn: Turn, word: Word) -> bool:
    """Its pinyin then fades, so that its characters are tested. A character with several readings keeps it."""
    card = cards.get(turn.record, word.id)
    is_settled = card is not None and card.recall is not None and card.recall.proven
    return is_settled and word.main and not is_ambiguous(word.hanzi)


def prompt(turn: Turn, word: Word, kind: Kind) -> str:
    phrases = courses.of_text(word.hanzi).phrases
    match kind:
        case "meaning":
            shown = turn.display.written(word) if _is_mature(turn, word) else turn.display.word(word)
            return tr("What does {word} mean?", word=shown)
        case "pinyin" if turn.preferences.zhuyin:
            return tr("How is {word} read? Type its zhuyin, with tones.", word=turn.display.written(word))
        case "pinyin":
            return tr("How is {word} read? Type its pinyin, with tones.", word=turn.display.written(word))
        case "order":
            return joined("\n", [word.gloss, scaffolds.tiles(turn, word.hanzi)])
        case "dictation" if sentence := own_sentence(turn, word):
            return joined("\n", [tr("Listen, and type the missing word."), _gapped(turn, sentence, word)])
        case "dictation":
            return tr(phrases.ask_dictation)
        case "sentence":
            return tr("Write a short sentence of your own with {word}.", word=turn.display.word(word))
        case "say":
            return tr('Say "{meaning}" in Mandarin, in a voice note. Typing works too.', meaning=word.gloss)
        case "gap" if example := cards.example_of(turn.record, word):
            gapped = _gapped(turn, example.text, word)
            return joined("\n", [tr("Fill the gap. It means: {meaning}", meaning=word.gloss), gapped, example.english])
    if word.pinyin and turn.preferences.zhuyin:
        return tr('How do you say "{meaning}"? (Zhuyin with tones, or characters.)', meaning=word.gloss)
    return tr(phrases.ask_for_word, meaning=word.gloss)


def hint(turn: Turn, word: Word, kind: Kind, number: int) -> str:
    """The first or second hint, which never gives the answer away."""
    if kind == "order":
        opening = word.hanzi[: number * len(word.hanzi) // 4]
        return tr("Hint: {hint}", hint=tr("It starts like this: {outline}", outline=turn.display.short(opening)))
    if kind == "sentence" and word.gloss:
        return tr("Hint: it means {meaning}.", meaning=word.gloss)
    if kind == "sentence":
        return tr("Hint: any true sentence will do.")
    if kind == "meaning":
        candidates = _meaning_hints(turn, word, number)
        answers = word.gloss.split(";")
    else:
        candidates = [_form_hint(word, number, turn.preferences.zhuyin)]
        answers = [word.hanzi]
    if safe := safe_hint(turn, candidates, [answer.strip().removeprefix("to ") for answer in answers]):
        return tr("Hint: {hint}", hint=safe)
    return tr("Hint: think of where you last met it.")


def _meaning_hints(turn: Turn, word: Word, number: int) -> list[str]:
    if number > 1:
        return [tr("It is one of these two.")]
    parts, _, _ = components(turn.display, word).partition("\n")
    if example := cards.example_of(turn.record, word):
        return [joined("\n", [tr("It is used like this:"), turn.display.sentence(example.text)]), parts]
    return [parts]


def _form_hint(word: Word, number: int, in_zhuyin: bool) -> str:
    syllables = word.pinyin.split()
    if not syllables:
        return tr("It starts like this: {outline}", outline=word.hanzi[:number].ljust(len(word.hanzi), "_"))
    # The first letter of a syllable of one letter would be all of it.
    spelt = [zhuyin.letters_of(base) if in_zhuyin else base for base in map(pinyin.base, syllables)]
    outline = " ".join(f"{letters[0]}_" if len(letters) > 1 else "_" for letters in spelt)
    if number == 1:
        return tr("It starts like this: {outline}", outline=outline)
    shapes = [tr(SHAPES[pinyin.tone(syllable)]) for syllable in syllables if syllable != pinyin.ERHUA]
    tones = tr(", then ").join(shapes)
    return tr("It starts like this: {outline}, and the tone is {tones}.", outline=outline, tones=tones)
