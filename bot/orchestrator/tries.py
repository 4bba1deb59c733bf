"""Whether a message in mid-task is a try at the task, or an aside."""

import re
from difflib import SequenceMatcher

from bot.orchestrator.asks import (
    ABOUT_LANGUAGE,
    ABOUT_THE_TASK,
    SMALL_TALK,
    Ask,
    chance_of_a_meaning,
    is_question,
    recognise,
)
from bot.orchestrator.open_task import OpenTask
from engine.checking import english
from engine.content.patterns import normalise
from engine.courses.course import Course, Feature
from engine.courses.meanings import meanings, means
from engine.lexicon import pinyin, senses
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.script import to_simplified
from engine.lexicon.words import HAN, has_han, only_han

# How alike a text must be to the task's own answer, to be a try at it even though it reads as a request.
ALIKE = 0.6
LONGEST_MEANING = 4
SHORTEST_GUESSED = 6
# A try at one word is at most this many characters longer than the word.
LONGER_THAN_THE_WORD = 3
LONGEST_ENGLISH_REQUEST = 12

_HESITATION = r"u+[hm]+|e+r+m+|hm+|oh+|ah+|ok(?:ay)?|well|so|easy|嗯|呃"
_GUESSING = (
    r"i (?:think|guess|believe|reckon)|i'?d say|i'?ll (?:say|go with)|(?:i'?m )?(?:pretty|not) sure(?: but)?"
    r"|maybe|perhaps|probably|(?:is|isn'?t) it|(?:would|could|might) it be|it'?s|it is|that'?s"
    r"|(?:this|that) is|(?:i'?m )?(?:guessing|going with)"
    r"|(?:does |doesn'?t )?(?:it|that|this) means?|means|something like|(?:the|my) (?:answer|guess) is|how about"
)
_BEFORE_ANSWER = re.compile(rf"(?i)^(?:(?:{_HESITATION})(?:[ ,，.…]+)|(?:{_GUESSING})[ ,:.…]+)+")
_AFTER_ANSWER = re.compile(
    r"(?i)(?:[ ,.?？]+(?:i think|i guess|i'?m guessing|maybe|perhaps|probably|or something|lol|idk))+\W*$|, right\?$"
)
_SECOND_THOUGHT = re.compile(r"(?i)^.+?\W(?:no,? wait|wait,? no|i mean|no sorry)\W+")
_CHINESE_GUESS = re.compile("^(?:应该是|應該是|是不是|可能是|我觉得是|好像是|是)?(.+?)(?:对吗|對嗎|吗|嗎|吧)?[？?。]?$")
_NOT_KNOWING = r"(i )?(really )?((don'?t|do not|can'?t) (know|remember)|forgot)|(i have )?no (idea|clue)|idk|dunno"
_GIVING_UP = re.compile(rf"(?i)[?？]+|(sorry\W+)?({_NOT_KNOWING}|我?不知道)\W*")
_READY = "ok(ay)?|k|yes|yep|got it|next|go|go on|continue|done|ready|sure|👍|好的?|嗯|懂了|明白了?|知道了|继续"
_GOING_ON = re.compile(rf"(?i)(({_READY})[\s,.!，。！]*){{1,3}}")
_INFORMAL = frozenset("im ive dont cant whats thats pls plz u ur brb lol ugh omg idk btw thx gimme wanna".split())
_ALSO_ENGLISH = frozenset("a an are can he me she you one man men pen run sun fan ran die lie tie pie".split())
_BARE_COMMANDS = ("stop", "skip", "hint", "quit", "exit", "undo", "help")
_ABOUT_ONESELF = re.compile(r"(?i)\b(i|i'?m|i'?ve|my|me|this|these)\b")


def gives_up(text: str) -> bool:
    return _GIVING_UP.fullmatch(text.replace("’", "'")) is not None


def bare_answer(lexicon: Lexicon, course: Course, task: OpenTask, text: str) -> str:
    """The answer without the hesitation around it: "umm, is it tea?" is "tea"."""
    in_own_words = Feature.IMMERSION in course.features and task.expects in ("sentence", "talk")
    if in_own_words or names_the_answer(lexicon, task, text):
        return text
    bare = _SECOND_THOUGHT.sub("", text.replace("’", "'"))
    bare = _AFTER_ANSWER.sub("", _BEFORE_ANSWER.sub("", bare)).strip() or text
    first, _, remark = bare.partition(", ")
    if remark and task.expects in ("word", "meaning") and is_the_subject(lexicon, task, first) and "?" not in remark:
        return first
    guess = _CHINESE_GUESS.fullmatch(bare)
    if task.expects == "word" and guess and not lexicon.get(only_han(bare)) and lexicon.get(guess[1]):
        return guess[1]
    return bare


def is_a_try(lexicon: Lexicon, course: Course, task: OpenTask, text: str, ask: Ask | None) -> bool:
    """`ask` is what the text would be taken for if no task were open."""
    bare = bare_answer(lexicon, course, task, text)
    if names_the_answer(lexicon, task, bare):
        return True
    if ask and ask.kind in SMALL_TALK and bare != text and task.expects in ("meaning", "word", "sentence"):
        # It was only the hesitation that read as a remark.
        ask = recognise(lexicon, bare, may_guess=False)
    if task.expects == "word" and bare != text and _units(lexicon, bare) == _units(lexicon, task.subject):
        return True
    if task.expects == "tap" and _GOING_ON.fullmatch(text):
        return True
    if task.expects in ("tap", "voice") and not task.targets:
        return is_the_subject(lexicon, task, bare) or (task.expects == "tap" and _says_it_too(lexicon, task, bare, ask))
    if gives_up(text):
        return True
    if task.expects == "meaning":
        return _is_a_meaning(lexicon, task, text, bare, ask)
    if task.expects == "option":
        is_an_option = any(_units(lexicon, bare) == _units(lexicon, option) for option in task.options)
        return is_an_option or (ask is None and len(bare.split()) < 3 and not is_question(bare))
    if Feature.IMMERSION in course.features:
        return _is_english_try(lexicon, task, bare, ask)
    return _is_mandarin_try(lexicon, task, bare, ask)


def names_the_answer(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    """A right answer or an option is never anything else, however much it reads like a question."""
    simple = to_simplified(lexicon, text)
    if senses.plain(simple) in senses.plain_set([part for option in task.options for part in option.split(";")]):
        return True
    if task.expects == "meaning" and task.word:
        return means(lexicon, task.word, text)
    if task.expects == "word" and task.word:
        return normalise(simple) == normalise(task.word.hanzi)
    return any(target.accepts_exactly(simple) for target in task.targets)


def is_the_subject(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    """Typing a new word, its pinyin or its meaning is a way of taking it in."""
    if task.word and means(lexicon, task.word, text):
        return True
    return bool(task.subject) and _units(lexicon, text) == _units(lexicon, task.subject)


def _says_it_too(lexicon: Lexicon, task: OpenTask, text: str, ask: Ask | None) -> bool:
    """Mandarin that starts with the line on the screen is practice of it."""
    shown = _units(lexicon, task.subject)
    is_plain = (ask is None or ask.guessed) and not is_question(text) and not task.word
    return is_plain and len(shown) > 1 and _units(lexicon, text)[: len(shown)] == shown


def _is_a_meaning(lexicon: Lexicon, task: OpenTask, typed: str, text: str, ask: Ask | None) -> bool:
    """What some listed word means is a try, even "why" and "again"."""
    words = senses.plain(text).split()
    if has_han(text) or not words or senses.plain(text) in _BARE_COMMANDS:
        return False
    if chance_of_a_meaning(lexicon, typed) > 0.5:
        return True
    if ask and ask.kind == "remark" and not ask.guessed:
        return words in (["interesting"], ["cool"], ["nice"], ["ok"])
    if any(word.hsk for word in lexicon.by_english(text)):
        return True
    if ask:
        return ask.guessed and len(text.split()) <= 2 and ask.kind not in ABOUT_THE_TASK
    if task.word and words[-1] in meanings(task.word) and not is_question(text):
        return True
    return len(words) <= 2 or (len(words) <= LONGEST_MEANING and not _ABOUT_ONESELF.search(text))


def _is_english_try(lexicon: Lexicon, task: OpenTask, text: str, ask: Ask | None) -> bool:
    """The task and the aside share a language, so only a short, plain request is one."""
    length = len(text.split())
    if task.expects == "word" and ask:
        return length == 1 and ask.kind not in (*ABOUT_THE_TASK, "easier", "harder")
    if task.expects == "word":
        return length <= LONGEST_MEANING
    if ask is None or length > LONGEST_ENGLISH_REQUEST or _resembles(lexicon, task, text):
        return True
    names_language = re.search(r"(?i)\b(say|mean|meaning|pronounce|wrong|use|answer)\b|意思|怎么[说读]", text)
    if ask.kind in ("say", "mean", "sound", "why") and names_language:
        return False
    if any(target.accepts(text) for target in task.targets):
        return True
    return ask.kind not in (*ABOUT_THE_TASK, "easier", "harder", "examples", "compare", "mistakes")


def _is_mandarin_try(lexicon: Lexicon, task: OpenTask, text: str, ask: Ask | None) -> bool:
    english_words, mandarin_syllables = _languages(text)
    if ask and ask.kind == "write":
        return False
    if ask and ask.guessed and not english_words and not _is_long_question(task, text, mandarin_syllables):
        ask = None
    if english_words:
        is_plain_sentence = ask is None or ask.kind in SMALL_TALK
        return is_plain_sentence and mandarin_syllables >= english_words and not _opens_an_english_question(text)
    if task.expects == "word" and task.word:
        return _is_one_word(lexicon, task, text, ask)
    if ask is None or _resembles(lexicon, task, text):
        return True
    if not ask.about and task.answer and (own := recognise(lexicon, task.answer, may_guess=False)):
        # The task itself is to ask something of this sort.
        return own.kind not in SMALL_TALK
    if ask.kind in ABOUT_LANGUAGE and not ask.guessed:
        return False
    if task.expects == "talk":
        return ask.kind not in ABOUT_THE_TASK
    if ask.kind in SMALL_TALK and mandarin_syllables > 1 and not has_han(text):
        return True
    return any(target.accepts(to_simplified(lexicon, text)) for target in task.targets)


def _is_long_question(task: OpenTask, text: str, syllables: int) -> bool:
    """Only such Mandarin is taken for an aside on the classifier's word alone."""
    return (
        task.expects != "talk" and syllables >= SHORTEST_GUESSED and is_question(text) and not is_question(task.answer)
    )


def _opens_an_english_question(text: str) -> bool:
    return re.match(r"(?i)(what|whats|why|how|when|which|is|does|do|should|can i)\b", text) is not None


def _is_one_word(lexicon: Lexicon, task: OpenTask, text: str, ask: Ask | None) -> bool:
    """Any dictionary word is a try, even 为什么 or 结束, unless it is how one asks to skip or for a hint."""
    assert task.word
    characters = only_han(to_simplified(lexicon, text))
    if _resembles(lexicon, task, text) and not (ask and ask.kind in ABOUT_LANGUAGE):
        return True
    if ask:
        return lexicon.get(characters) is not None and ask.kind not in ("skip", "hint") and not ask.about
    if task.word.hanzi in characters and not is_question(text):
        return True
    return len(characters) <= len(task.word.hanzi) + LONGER_THAN_THE_WORD


def _languages(text: str) -> tuple[int, int]:
    """How many words can only be English, and how many syllables only Mandarin. "man" and a typo are neither."""
    english_words = 0
    syllables = len(only_han(text))
    for word in re.findall(rf"[^\W_{HAN}]+(?:['’:][^\W_{HAN}]+)*", text.lower()):
        as_pinyin = pinyin.parse(word)
        is_english = bool(english.parts_of_speech(re.split("['’]", word)[0])) or word in _INFORMAL
        if as_pinyin and not (is_english and len(word) > 3):
            syllables += 0 if word in _ALSO_ENGLISH else len(as_pinyin)
        elif is_english and not as_pinyin:
            english_words += 1
    return english_words, syllables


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


def _resembles(lexicon: Lexicon, task: OpenTask, text: str) -> bool:
    answers = [target.answer for target in task.targets] or [task.answer]
    given = _units(lexicon, text)
    return any(SequenceMatcher(None, given, _units(lexicon, answer)).ratio() >= ALIKE for answer in answers if answer)


def offered_for_checking(lexicon: Lexicon, task: OpenTask, ask: Ask | None) -> str:
    """ "Is this right? 我很忙" is a try at the task if the sentence is like the task's own."""
    if ask and ask.kind == "write" and task.expects in ("word", "sentence") and _resembles(lexicon, task, ask.about):
        return ask.about
    return ""
