"""The one place that decides what a learner's words mean. It changes nothing."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.meaning import concern, options, requests, tries
from bot.meaning.expecting import OpenTask, Scene
from bot.meaning.meanings import (
    ABOUT_A_PUPIL,
    ABOUT_LANGUAGE,
    FOR_A_MODEL,
    SMALL_TALK,
    Answer,
    Choice,
    Command,
    Concern,
    Confiding,
    Kind,
    Meaning,
    Private,
    Request,
    Sorrow,
    Talk,
    Text,
    Unclear,
    WordList,
)
from bot.meaning.requests import CERTAIN, ENOUGH, LIKELY, SURE, WORTH_OFFERING
from bot.meaning.spelling import is_a_question, languages
from bot.meaning.tries import BARE_REQUESTS
from bot.meaning.words import Words
from engine import courses
from engine.courses.judging import Said
from engine.decks import cells
from engine.ids import digest
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.search import by_characters
from engine.lexicon.typed import as_characters
from engine.lexicon.words import HAN_SENTENCE, has_han, only_han
from engine.path.sentences import usage
from engine.reading.pages import sentences_of
from engine.times import find_zone
from engine.wording import tr

# More Chinese than this opens in the reader.
LONGEST_GLOSSED = 60
LONGEST_TALK = 300
LONGEST_PINYIN = 120
SHORTEST_SENTENCE = 3
FULL_ANSWER = 5
LINES_SAMPLED = 50
COMMON_WORD = 100
_TAKES_A_WORD = ("word", "add", "speak")
_TAKES_A_TEXT = ("read", "write")
_ABOUT_OTHERS = ("profile", "revoke", "lessons", "report", "audit", "assign", "claims")
_GOING_ON: set[Kind] = {"ready", "stop", "skip", "topic", "today", "review", "story", "speak", "scenario", "lesson"}
_NAMES_A_TIME: set[Kind] = {"exam", "paper", "reminder", "break"}
_ASKED_IN_PASSING: set[Kind] = {*ABOUT_LANGUAGE, *FOR_A_MODEL, "topic", "chat", "time", "robot", "shy"}


def _concern(message: Words) -> Concern | None:
    """All of a learner's own words are read for it. A word that is only being studied gets a question at most."""
    scene = message.scene
    if message.is_brought_to_read or message.fits_the_task or digest(message.text) == scene.cleared:
        return None
    found = concern.concern_in(message.rules, message.own_words, message.signs)
    if found and not found.is_clear and message.command and message.command.name in _ABOUT_OTHERS:
        return None
    if found and message.is_vocabulary:
        return replace(found, is_clear=False) if message.rules.shows("distress", message.own_words) else None
    return replace(found, is_clear=False) if found and scene.forwarded else found


def _confiding(message: Words) -> Confiding | None:
    """After a caring reply, only a plain wish to go on is acted on."""
    if not message.scene.expecting.is_caring or message.names_the_answer:
        return None
    request = message.guess.best
    goes_on = request.kind in _GOING_ON or (request.kind in ("say", "mean") and bool(request.named))
    of_going_on = sum(one.chance for one in message.guess.requests if one.kind in _GOING_ON)
    is_calm = request.kind == "ready" and of_going_on >= SURE and message.signs.unsafe < concern.WORTH_ALLOWING_FOR
    return None if is_calm or (goes_on and request.chance >= CERTAIN) else Confiding()


def _sorrow(message: Words) -> Sorrow | None:
    """In free talk, or in the learner's own language. A sad sentence of Mandarin is otherwise practice."""
    task = message.scene.task
    is_mandarin = message.learns_characters and has_han(message.text)
    if task is None:
        is_own_talk = not is_mandarin
    elif task.expects == "talk":
        is_own_talk = True
    else:
        is_an_aside = message.learns_characters and languages(message.text).english >= FULL_ANSWER
        is_own_talk = is_an_aside and not (message.names_the_answer or message.guess.asking >= LIKELY)
    return Sorrow() if is_own_talk and not message.scene.forwarded and message.signs.sad >= concern.SAD else None


def _command(message: Words) -> Command | None:
    """A command that names nothing is about the words that it quotes."""
    command = message.command
    if command and not command.argument and command.name in (*_TAKES_A_WORD, *_TAKES_A_TEXT):
        return replace(command, argument=_quoted(message.scene, whole=command.name in _TAKES_A_TEXT))
    return command


def _choice(message: Words) -> Choice | None:
    """A button may be typed as its label, and "Yes, …" or "No, …" as its first word."""
    typed = message.text.casefold().strip(".!。！")
    for label, data in message.scene.expecting.buttons:
        first_word, comma, _ = label.casefold().replace("，", ",").partition(",")
        is_its_first_word = bool(comma) and typed == first_word and typed in (tr("yes"), tr("no"))
        if typed == label.casefold() or is_its_first_word:
            task = message.scene.task
            is_the_meaning = task is not None and task.expects == "meaning" and message.names_the_answer
            return None if is_the_meaning and ":pick" not in data else Choice(data)
    return None


def _option(message: Words) -> Choice | None:
    task = message.scene.task
    if task is None or not task.choices or message.scene.forwarded or message.scene.expecting.command:
        return None
    place = options.named(message.scene.lexicon, message.text, task.choices)
    if place is None and message.guess.asking < SURE and message.text.lower() not in BARE_REQUESTS:
        place = options.described(message.scene.lexicon, message.text, task.choices)
    picks = (data for _, data in message.scene.expecting.buttons if data.endswith(f":pick {place}"))
    return next(map(Choice, picks), None)


def _argument(message: Words) -> Command | None:
    """The words that a command asked for, unless they plainly ask for something else."""
    expecting = message.scene.expecting
    if not expecting.command or _moves_on(message):
        return None
    return Command.read(f"{expecting.command} {message.text}")


def _dictated(message: Words) -> Answer | None:
    task = message.scene.task
    if task is None or not task.takes_anything:
        return None
    is_in_its_language = task.language in (None, courses.of_text(message.text))
    return Answer(message.said) if is_in_its_language or message.said.spoken else None


def _moves_on(message: Words) -> bool:
    text = message.text
    expecting = message.scene.expecting
    request = message.guess.best
    if expecting.takes == "text" and not message.is_invited_text:
        return True
    if expecting.takes == "comment":
        return message.guess.asking >= (LIKELY if is_a_question(text) else CERTAIN)
    is_an_amount = any(map(str.isdigit, text)) and len(text.split()) <= FULL_ANSWER and not is_a_question(text)
    if is_an_amount and not has_han(text):
        return False
    if expecting.takes == "set-up" and (find_zone(text) or _is_a_list_of_things(message)):
        return False
    is_a_list = re.search("[,，、]", text) is not None and request.kind not in SMALL_TALK
    if expecting.takes == "set-up" and not is_a_list:
        is_practice = has_han(text) and not message.scene.reads_chinese
        if is_practice or is_a_question(text) or (request.kind in SMALL_TALK and request.chance >= SURE):
            return True
    is_one_word = len(text.split()) == 1 and len(only_han(text)) <= SHORTEST_SENTENCE
    if is_one_word:
        return text.lower() in BARE_REQUESTS and expecting.command not in ("/word", "/add")
    if request.kind in SMALL_TALK:
        return request.kind != "remark" and request.chance >= LIKELY and expecting.command not in ("/word", "/add")
    gives_what_was_asked = request.kind in expecting.command.removeprefix("/").split()
    return not gives_what_was_asked and message.guess.asking >= (CERTAIN if is_a_list else LIKELY)


def _is_a_list_of_things(message: Words) -> bool:
    parts = re.split("[,，、]", message.text)
    is_small_talk = message.guess.best.kind in SMALL_TALK and message.guess.best.chance >= SURE
    are_short = all(len(part.split()) < SHORTEST_SENTENCE for part in parts)
    return len(parts) > 1 and are_short and not (is_small_talk or is_a_question(message.text))


def _private(message: Words) -> Private | None:
    """An invented number that a task asked for is no one's, and a text to check has its own such sentences left out."""
    scene = message.scene
    if message.names_the_answer or _about_a_pupil(message):
        return None
    is_invited = scene.task is not None and any(target.accepts(message.text) for target in scene.task.targets)
    is_for_a_command = scene.expecting.command not in ("", "/heard")
    if is_invited or is_for_a_command or scene.forwarded or len(only_han(message.text)) > LONGEST_GLOSSED:
        return None
    is_private = concern.is_private(message.rules, message.text, message.signs)
    request = message.guess.best
    is_to_be_checked = request.kind == "write" and request.chance >= SURE and bool(request.named)
    has_other_figures = any(map(str.isdigit, message.text)) and request.kind not in _NAMES_A_TIME
    only_asks = message.guess.asking >= CERTAIN and not has_other_figures
    return Private() if is_private and not (is_to_be_checked or only_asks) else None


def _word_list(message: Words) -> WordList | None:
    """Several lines that each start with a word, unlike a poem or a dialogue."""
    lines = [line.strip() for line in message.text.splitlines() if line.strip() and not line.startswith("//")]
    lines = lines[:LINES_SAMPLED]
    if len(lines) < 2 or not message.learns_characters:
        return None
    heads = [cells.headword(line)[0] for line in lines if not re.search("[。！？：]", line)]
    words = sum(bool(by_characters(message.scene.lexicon, head)) for head in heads)
    return WordList(message.text) if words >= max(2, 0.6 * len(lines)) else None


def _forwarded(message: Words) -> Text | Talk | None:
    """Someone else's words ask for nothing, and answer nothing."""
    if not message.scene.forwarded or courses.of_text(message.text) is not message.scene.course:
        return None
    is_short = len(only_han(message.text)) <= LONGEST_GLOSSED and len(message.text.split()) <= SHORTEST_SENTENCE
    return Talk(message.said) if is_short else Text(message.text)


def _answer(message: Words) -> Answer | None:
    scene = message.scene
    task = scene.task
    if task is None or scene.forwarded:
        return None
    is_turned_away_by_the_talk = task.expects == "talk" and message.is_unfit
    if message.names_the_answer or not message.text or is_turned_away_by_the_talk:
        return Answer(message.said)
    if offered := tries.offered_for_checking(scene.lexicon, task, message.guess.best):
        return Answer(message.said._replace(text=offered))
    is_a_spoken_try = message.said.spoken and task.takes_any_recording and not _is_asked_aloud(message)
    if not (
        is_a_spoken_try or _answers_then_asks(message, task) or tries.is_a_try(scene, task, message.text, message.guess)
    ):
        return None
    bare = message.said._replace(text=tries.bare_answer(scene, task, message.text))
    if task.expects != "talk":
        return Answer(bare)
    request = message.guess.best
    is_a_courtesy = request.kind in ("greeting", "thanks") and request.chance >= LIKELY
    could_be_a_request = is_a_courtesy or (message.guess.asking >= LIKELY and request.chance >= ENOUGH)
    return Answer(bare, _asked_in_passing(message), may_be=request if could_be_a_request else None)


def _answers_then_asks(message: Words, task: OpenTask) -> bool:
    """Whether a turn of talk says something of its own, in the language being learned, before its last sentence."""
    said_first = " ".join(sentences_of(message.text)[:-1]) if task.expects == "talk" else ""
    is_a_full_answer = len(said_first.split()) + len(only_han(said_first)) > FULL_ANSWER
    if not is_a_full_answer or courses.of_text(said_first) is not message.scene.course:
        return False
    return requests.guess(message.scene.lexicon, said_first).no_request >= SURE


def _is_asked_aloud(message: Words) -> bool:
    """Whether a recording that could be a poor try is surely a request."""
    request = message.guess.best
    is_an_open_question = request.kind in FOR_A_MODEL and request.chance >= LIKELY and not message.said.doubtful
    return is_an_open_question or message.guess.asking >= LIKELY


def _asked_in_passing(message: Words) -> Request | None:
    """A question that ends a turn of talk."""
    *earlier, last = sentences_of(message.text)
    request = requests.guess(message.scene.lexicon, last).best if earlier else message.guess.best
    if request.kind in _ASKED_IN_PASSING and request.chance >= (LIKELY if is_a_question(last) else SURE):
        return request
    # A recogniser often gives a lone "no" a question mark.
    is_asked = is_a_question(last) and (len(last.split()) > 1 or has_han(last))
    return Request("open", text=last) if is_asked else None


def _about_a_pupil(message: Words) -> Request | None:
    if message.guess_about_a_pupil is None:
        return None
    request = message.guess_about_a_pupil.best
    is_on_them = request.kind in ABOUT_A_PUPIL and request.chance >= ENOUGH
    if is_on_them:
        return replace(request, text=message.text)
    return Request("assign", text=message.text) if _word_list(message) else None


def _look_up(message: Words) -> Command | None:
    """A word alone, outside a task, is looked up, unless it is a request's own name."""
    scene = message.scene
    if scene.task or len(message.text.split()) > 2 or has_han(message.text):
        return None
    is_asked = message.guess.best.chance >= (SURE if len(message.text.split()) == 1 else LIKELY)
    return Command("word", message.text) if not is_asked and scene.course.look_up(scene.lexicon, message.text) else None


def _request(message: Words) -> Request | None:
    request = message.guess.best
    if message.text.lower() in ("help", "?") and message.scene.task is None:
        return Request("help", text=message.text)
    is_a_gap_fill = "__" in message.text
    if is_a_gap_fill or request.chance < ENOUGH or 1 - message.guess.no_request < _needed(message, request):
        return None
    has_no_subject = request.kind in ("entry", "explain", "mean") and not (request.named or message.scene.quote)
    runner_up = message.guess.requests[1:2]
    # With no task open, there is less that a question with no subject could be about.
    needed = ENOUGH / 2 if message.scene.task else WORTH_OFFERING
    if has_no_subject and runner_up and runner_up[0].kind == "basics" and runner_up[0].chance >= needed:
        return runner_up[0]
    if request.named or not message.scene.quote:
        return request
    quoted = _quoted(message.scene, whole=request.kind in _TAKES_A_TEXT)
    return replace(request, named=(quoted,)) if quoted and request.kind in (*ABOUT_LANGUAGE, "add", "read") else request


def _needed(message: Words, request: Request) -> float:
    """How likely a request must be. Mandarin that a learner sends with no task open is mostly practice."""
    scene = message.scene
    may_be_practice = message.learns_characters and not scene.reads_chinese and not languages(message.text).english
    if not (may_be_practice and scene.task is None and languages(message.text).mandarin):
        return LIKELY
    is_only_talk = request.kind in SMALL_TALK | FOR_A_MODEL or scene.course.is_word(scene.lexicon, message.text)
    return float("inf") if is_only_talk else SURE


def _quoted(scene: Scene, whole: bool) -> str:
    """What a quote names: all of it, or the first Chinese of a whole message that was replied to."""
    chinese = None if whole else HAN_SENTENCE.search(scene.quote)
    is_only_a_phrase = len(scene.quote.split()) <= SHORTEST_SENTENCE
    return chinese[0] if chinese else scene.quote if whole or is_only_a_phrase else ""


def _text(message: Words) -> Text | None:
    is_long = len(only_han(message.text)) > LONGEST_GLOSSED
    if not (is_long and message.learns_characters):
        return None
    unquoted = re.sub("[“「].*?[”」]", "", message.text)
    speaks_to_me = len(message.text) <= LONGEST_TALK and re.search("[我你您]", unquoted) is not None
    return Text(message.text, may_be_their_own=True, speaks_to_me=speaks_to_me)


def _talk(message: Words) -> Talk | None:
    text = message.text
    if not message.learns_characters:
        is_a_sentence = len(text.split()) > SHORTEST_SENTENCE and message.guess.no_request >= LIKELY
        is_talk = message.guess.asking < LIKELY if has_han(text) else is_a_sentence
        return Talk(message.said) if message.scene.task is None and is_talk else None
    if has_han(text):
        english_words = languages(text).english
        is_chinese = english_words < 2 or "__" in text
        request = message.guess.best
        is_small_talk = request.kind in ("greeting", "thanks") and request.chance >= SURE
        return Talk(message.said, is_small_talk=is_small_talk) if is_chinese else None
    reading = "" if message.scene.task else _pinyin_sentence(message)
    return Talk(message.said, reading) if reading else None


def _pinyin_sentence(message: Words) -> str:
    """The text in characters, if it is pinyin for a few common words."""
    text = message.text
    if len(text.split()) < SHORTEST_SENTENCE or len(text) > LONGEST_PINYIN or not pinyin.parse(text):
        return ""
    sentence = as_characters(message.scene.lexicon, text, usage=usage()).text
    tokens = [token for token in analyse(message.scene.lexicon, sentence) if token.counts]
    all_common = all(token.word and token.word.frequency > COMMON_WORD for token in tokens)
    return sentence if len(tokens) > 1 and all_common else ""


READERS: tuple[Callable[[Words], Meaning | None], ...] = (
    _concern,
    _command,
    _choice,
    _confiding,
    _option,
    _private,
    _argument,
    _dictated,
    _sorrow,
    _about_a_pupil,
    _word_list,
    _forwarded,
    _answer,
    _look_up,
    _request,
    _text,
    _talk,
)


def understand(said: Said, scene: Scene) -> Meaning:
    """What typed or transcribed words mean: the first thing that a reader finds in them."""
    message = Words(said._replace(text=said.text.strip()), scene)
    for reader in READERS:
        if meaning := reader(message):
            return meaning
    return Unclear(message.said, () if message.is_unfit else message.guess.nearest)
