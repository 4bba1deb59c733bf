"""Whether a message in mid-task is a try at the task. The more it could be one, the surer a request must be."""

from difflib import SequenceMatcher

from bot.meaning import requests
from bot.meaning.expecting import OpenTask, Scene
from bot.meaning.hedges import without_hedges, word_guessed
from bot.meaning.meanings import ABOUT_LANGUAGE, ABOUT_THE_TASK, FOR_A_MODEL, MOODS, Kind, Request
from bot.meaning.requests import CERTAIN, ENOUGH, LIKELY, SURE, Guess
from bot.meaning.spelling import is_a_question, languages
from engine.content.patterns import normalise
from engine.courses.course import Feature
from engine.courses.meanings import meanings, means
from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.typed import as_characters
from engine.lexicon.words import has_han, only_han

# How alike a text must be to the task's own answer, to be a try at it even though it reads as a request.
ALIKE = 0.6
# A try at one word is at most this many characters longer than the word.
LONGER_THAN_THE_WORD = 3
LONGEST_MEANING = 4
# A longer text is a try or nothing, and is not searched for hesitation.
LONGEST_HEDGED = 300
# Any of these alone is a request, on any card but its own.
BARE_REQUESTS = ("stop", "skip", "hint", "quit", "exit", "undo", "help", "slower")
_OF_ANY_TASK: set[Kind] = ABOUT_LANGUAGE | ABOUT_THE_TASK | MOODS
_OF_A_TALK: set[Kind] = {"topic", "chat", "time", "robot", "shy", "chinese", "game"}


def bare_answer(scene: Scene, task: OpenTask, text: str) -> str:
    """What there is to judge in a try."""
    in_own_words = Feature.IMMERSION in scene.course.features and task.expects in ("sentence", "talk")
    if in_own_words or len(text) > LONGEST_HEDGED or names_the_answer(scene.lexicon, task, text):
        return text
    bare = without_hedges(text)
    first, _, remark = bare.partition(", ")
    has_a_remark = bool(remark) and "?" not in remark and task.expects in ("word", "meaning")
    if has_a_remark and _is_the_subject(scene.lexicon, task, first):
        return first
    return word_guessed(scene.lexicon, bare) if task.expects == "word" else bare


def names_the_answer(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    """Whether the text is a right answer or an option, however much it reads like something else."""
    simple = to_simplified(lexicon, text)
    if senses.plain(simple) in senses.plain_set([part for option in task.options for part in option.split(";")]):
        return True
    if task.expects == "meaning" and task.word:
        return means(lexicon, task.word, text)
    if task.expects in ("word", "voice") and task.word:
        is_its_reading = bool(task.word.pinyin) and pinyin.numbered(text) == task.word.pinyin
        return is_its_reading or normalise(simple) == normalise(task.word.hanzi)
    return any(target.accepts_exactly(simple) for target in task.targets)


def is_a_try(scene: Scene, task: OpenTask, text: str, guess: Guess) -> bool:
    bare = bare_answer(scene, task, text)
    if names_the_answer(scene.lexicon, task, bare):
        return True
    if senses.plain(bare) in BARE_REQUESTS:
        return False
    if task.expects == "tap" and not task.targets:
        return _takes_it_in(scene.lexicon, task, bare, guess)
    if task.expects == "meaning":
        return _is_a_meaning(scene.lexicon, task, bare, guess, is_hedged=bare != text)
    if task.expects == "option":
        is_an_option = any(_units(scene.lexicon, bare) == _units(scene.lexicon, option) for option in task.options)
        return is_an_option or (guess.no_request > LIKELY and len(bare.split()) < 3)
    if Feature.IMMERSION in scene.course.features:
        return _is_english_try(scene.lexicon, task, bare, guess)
    return _is_mandarin_try(scene.lexicon, task, bare, guess, is_hedged=bare != text)


def offered_for_checking(lexicon: Lexicon, task: OpenTask, request: Request) -> str:
    """The try in "Is this right? 我很忙", if its sentence is like the task's own."""
    is_a_check = request.kind == "write" and task.expects in ("word", "sentence")
    if not (is_a_check and resembles(lexicon, task, request.about)):
        return ""
    # The task's own sentence may end in "…, is that right?".
    is_all_the_try = _likeness(lexicon, task, request.text) > _likeness(lexicon, task, request.about)
    return request.text if is_all_the_try else request.about


def _likeness(lexicon: Lexicon, task: OpenTask, text: str) -> float:
    """To the nearest answer that the task foresees, by sounds or words."""
    answers = filter(None, [target.answer for target in task.targets] or [task.answer])
    given = _units(lexicon, text[:LONGEST_HEDGED])
    return max((SequenceMatcher(None, given, _units(lexicon, answer)).ratio() for answer in answers), default=0)


def resembles(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    """Whether the text has most of the sounds or words of an answer that the task foresees."""
    return _likeness(lexicon, task, text) >= ALIKE


def _is_the_subject(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    """Whether the text is the word on the screen, its pinyin or its meaning."""
    if task.word and means(lexicon, task.word, text):
        return True
    return bool(task.subject) and _units(lexicon, text) == _units(lexicon, task.subject)


def _takes_it_in(lexicon: Lexicon, task: OpenTask, text: str, guess: Guess) -> bool:
    """Whether the text goes on from a card that only shows something, or says what it shows."""
    is_only_an_emoji = not any(map(str.isalnum, text)) and not is_a_question(text)
    if is_only_an_emoji or _is_the_subject(lexicon, task, text):
        return True
    if guess.best.chance >= ENOUGH:
        return guess.best.kind == "ready"
    shown = _units(lexicon, task.subject)
    return len(shown) > 1 and not task.word and _units(lexicon, text)[: len(shown)] == shown


def _is_a_meaning(lexicon: Lexicon, task: OpenTask, text: str, guess: Guess, is_hedged: bool) -> bool:
    """Whether the text is a guess at what a word means. What some listed word means is one, even "why"."""
    words = senses.plain(text).split()
    request = guess.best
    if has_han(text) or not words:
        return False
    gives_up = request.kind == "unknown" and request.chance >= SURE
    is_shy = request.kind == "shy" and request.chance >= LIKELY
    if len(words) > 1 and (gives_up or is_shy):
        return False
    if any(word.hsk for word in lexicon.by_english(text)):
        return True
    is_like_a_meaning = is_hedged or len(words) <= 2
    if max(request.chance, guess.asking) >= (SURE if is_like_a_meaning else LIKELY) and request.chance >= ENOUGH:
        return request.kind in FOR_A_MODEL and len(words) <= LONGEST_MEANING and not is_a_question(text)
    ends_in_the_meaning = task.word is not None and words[-1] in meanings(task.word)
    return (
        ends_in_the_meaning or guess.no_request > guess.asking or (is_like_a_meaning and len(words) <= LONGEST_MEANING)
    )


def _is_english_try(lexicon: Lexicon, task: OpenTask, text: str, guess: Guess) -> bool:
    """Whether it is a try where the task and the aside share a language."""
    request = guess.best
    length = len(text.split())
    if task.expects == "word":
        is_plain = request.kind in ABOUT_THE_TASK | MOODS if length == 1 else True
        return length <= LONGEST_MEANING and not (is_plain and guess.asking >= LIKELY)
    is_all_chinese = has_han(text) and not languages(text).english
    is_asked = guess.no_request < LIKELY and request.chance >= ENOUGH
    if is_all_chinese and (is_asked or task.expects == "sentence"):
        return False
    is_beside_the_task = task.expects == "sentence" and not _meets(lexicon, task, text)
    if is_beside_the_task and is_asked and request.kind in _OF_ANY_TASK | _OF_A_TALK | {"thanks"}:
        return _is_what_the_task_asks(lexicon, task, request)
    return not _outweighs_a_try(lexicon, task, text, guess)


def _meets(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    return any(target.accepts(text) for target in task.targets) or resembles(lexicon, task, text)


def _is_mandarin_try(lexicon: Lexicon, task: OpenTask, text: str, guess: Guess, is_hedged: bool) -> bool:
    counted = languages(text)
    if counted.english > counted.mandarin or not any(map(str.isalnum, text)):
        return False
    if counted.english or not (counted.mandarin or pinyin.parse(text)):
        is_mostly_mandarin = counted.mandarin > counted.english or is_hedged
        is_asked = guess.asking >= SURE and guess.best.chance >= ENOUGH
        return not is_asked if is_mostly_mandarin else guess.no_request > LIKELY
    if task.expects in ("word", "voice") and task.word:
        return _is_one_word(lexicon, task, text, guess)
    return not _outweighs_a_try(lexicon, task, text, guess)


def _outweighs_a_try(lexicon: Lexicon, task: OpenTask, text: str, guess: Guess) -> bool:
    """Whether a sentence in the task's own language is a request all the same."""
    request = guess.best
    is_a_sure_kind = request.chance >= SURE
    has_the_word_asked_for = task.word is not None and task.word.hanzi in text
    if has_the_word_asked_for and not is_a_question(text):
        return False
    if request.kind in ABOUT_LANGUAGE and request.named:
        is_asked = guess.asking >= (SURE if is_a_question(text) or task.expects != "talk" else CERTAIN)
        return is_asked and not _is_nearly_the_answer(lexicon, task, text)
    is_usual_here = request.kind in _OF_ANY_TASK or (task.expects == "talk" and request.kind in _OF_A_TALK)
    if request.kind == "pause" or (request.kind == "unknown" and not has_han(text)):
        is_asked = request.chance >= CERTAIN
    elif is_usual_here and task.expects == "talk":
        is_brief = bool(request.named) or len(text.split()) <= 2
        is_put_to_the_tutor = is_a_question(text) or (is_brief and not has_han(text))
        is_asked = guess.asking >= SURE if is_put_to_the_tutor else guess.asking >= CERTAIN and is_a_sure_kind
    elif is_usual_here:
        is_asked = guess.asking >= SURE
    else:
        is_accepted = any(target.accepts(as_characters(lexicon, text).text) for target in task.targets)
        is_asked = guess.asking >= CERTAIN and is_a_sure_kind and not is_accepted
    return is_asked and not resembles(lexicon, task, text) and not _is_what_the_task_asks(lexicon, task, request)


def _is_what_the_task_asks(lexicon: Lexicon, task: OpenTask, request: Request) -> bool:
    """Whether the sentence to be made is itself a request of this sort, as "Please say that again" is."""
    if not task.answer:
        return False
    own = requests.guess(lexicon, task.answer)
    return own.asking >= LIKELY and (own.best.kind == request.kind or {own.best.kind, request.kind} <= ABOUT_LANGUAGE)


def _is_nearly_the_answer(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    """Whether the text is like a foreseen answer and no longer, as a question that quotes the answer would be."""
    return resembles(lexicon, task, text) and len(_units(lexicon, text)) <= len(_units(lexicon, task.answer)) + 1


def _is_one_word(lexicon: Lexicon, task: OpenTask, text: str, guess: Guess) -> bool:
    """Whether Mandarin is a try at one word. Any dictionary word is, unless it asks to skip or for a hint."""
    assert task.word
    request = guess.best
    characters = only_han(as_characters(lexicon, text).text)
    is_asked = guess.asking >= LIKELY and request.chance >= ENOUGH
    if task.word.hanzi in characters and not (is_asked and request.named):
        return True
    if resembles(lexicon, task, text) and not (is_asked and request.named):
        return True
    if lexicon.get(characters):
        return not (request.chance >= SURE and request.kind in ("skip", "hint", "unknown"))
    if is_asked:
        return False
    return len(characters) <= len(task.word.hanzi) + LONGER_THAN_THE_WORD


def _units(lexicon: Lexicon, text: str) -> list[str]:
    """A text's syllables without their tones, or its English words."""
    units: list[str] = []
    for token in analyse(lexicon, text):
        if token.reading:
            units += map(pinyin.base, token.reading.split())
        elif typed := pinyin.parse(token.text):
            units += [syllable.base for syllable in typed]
        elif token.text[0].isalnum():
            units.append(token.text.lower())
    return units
