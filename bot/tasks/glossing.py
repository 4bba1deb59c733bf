"""A model's words on the screen: pinyin under them or behind a tap, and a gloss for each word that is new."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.kernel.payloads import Payloads
from bot.kernel.prepared import Make, Prepared
from bot.kernel.turn import Choice, Turn
from bot.orchestrator import prose, senses, tutoring
from bot.orchestrator.prose import Prose
from bot.orchestrator.senses import Sense
from engine.courses.course import Feature
from engine.errors import InvalidArgument
from engine.ids import digest
from engine.lexicon.analysis import Token
from engine.lexicon.words import HAN_SENTENCE, Word, has_han
from engine.practice import load
from engine.reading.survey import unknown_tokens
from engine.spans import Span, Styled, joined
from engine.wording import later, tr, tr_count

FROM_A_MODEL = later("(From a language model, unchecked.)")
PINYIN_BEHIND_A_TAP_FROM = 2
MOST_GLOSSED = 6
GLOSSED_FURTHER_ON = 2
MOST_READINGS = 8
_SHOWN = Payloads("shown", str, later("That text is no longer here. Send it again."))
_SENSES = Prepared("senses", dict[int, Sense])


class Glossed(NamedTuple):
    """A text as it is shown, the new words that are glossed under it, and its buttons."""

    text: str
    new_words: list[Word]
    buttons: list[Choice]


def _choosing(text: str, doubtful: Sequence[Token]) -> tuple[str, Make[dict[int, Sense]]]:
    key = digest(f"{text} {[token.start for token in doubtful]}")
    return key, lambda planner: planner.put(senses.request_for(planner, text, doubtful))


async def in_context(turn: Turn, text: str, tokens: list[Token], glossed: Sequence[Token]) -> list[Token]:
    """The text's tokens, with a model's choice of sense for those that are to be glossed, if it comes soon."""
    doubtful = senses.in_doubt(turn.lexicon, glossed) if turn.services.model else []
    chosen = await _SENSES.get(turn, *_choosing(text, doubtful)) if doubtful else None
    return senses.applied(turn.lexicon, tokens, chosen) if chosen else tokens


def prepare_senses(turn: Turn, text: str, glossed: Sequence[Token]) -> None:
    """For a text that is likely to be shown next."""
    if doubtful := senses.in_doubt(turn.lexicon, glossed):
        key, make = _choosing(text, doubtful)
        if _SENSES.stored(turn, key) is None:
            _SENSES.start(turn, key, make)


async def glossed(turn: Turn, reply: Prose, said: str = "") -> Glossed:
    """A word that the learner has just `said` is not new to them."""
    left_out = tr_count(
        "(I left out {count} line that failed my checks.)",
        "(I left out {count} lines that failed my checks.)",
        reply.left_out,
    )
    note = left_out if reply.left_out else ""
    if not (has_han(reply.text) and turn.offers(Feature.READINGS)):
        return Glossed(joined("\n\n", [_in_bold(reply.text, reply.stressed), note]), [], [])
    is_a_beginner = load.level_reached(turn.record) < PINYIN_BEHIND_A_TAP_FROM
    text = "\n".join(_with_its_readings(turn, line) for line in reply.text.split("\n"))
    words = await _new_words(turn, text, said, MOST_GLOSSED if is_a_beginner else GLOSSED_FURTHER_ON)
    glosses = "\n".join(map(turn.display.entry, words))
    has_pinyin = turn.preferences.pinyin and is_a_beginner
    readings = _readings_in_passing(turn, text, words) if has_pinyin else ""
    key = _SHOWN.keep(turn, turn.display.without_readings(text))
    buttons = [] if has_pinyin else [(tr("Pinyin"), f"/gloss {key}")]
    if prose.is_mostly_chinese(text) and turn.planner.has_job_of("translate"):
        buttons.append((tr("Translate"), f"/gloss {key} translate"))
    body = _with_pinyin(turn, text, everywhere=is_a_beginner) if turn.preferences.pinyin else text
    examples = [_chinese_of(line) for line in text.splitlines() if " — " in line]
    body = _in_bold(body, [*reply.stressed, *examples])
    return Glossed(joined("\n\n", [body, joined("\n", [readings, glosses]), note]), words, buttons)


def _with_its_readings(turn: Turn, line: str) -> str:
    """An example has its pinyin under it, and so none inside it."""
    bare = turn.display.without_readings(line)
    return bare if " — " in line and _chinese_of(bare) else turn.display.with_true_readings(line)


def _in_bold(text: str, stretches: Sequence[str]) -> str:
    """A stretch that opens a line or a bullet is looked for there first."""
    spans: list[Span] = []
    for stretch in filter(None, dict.fromkeys(stretches)):
        found = re.search(f"(?m)(?:^|(?<=• )){re.escape(stretch)}", text) or re.search(re.escape(stretch), text)
        if found and not any(span.start < found.end() and found.start() < span.end for span in spans):
            spans.append(Span("bold", *found.span()))
    return Styled(text, sorted(spans))


def chinese_in(text: str) -> list[str]:
    """Its lines of Chinese, without their translations."""
    return list(filter(None, map(_chinese_of, text.splitlines())))


def _chinese_of(line: str) -> str:
    chinese = line.partition(" — ")[0]
    return chinese.lstrip("•0123456789. ") if prose.is_mostly_chinese(chinese) else ""


def _with_pinyin(turn: Turn, text: str, everywhere: bool) -> str:
    """Under each example, or under every line of Chinese."""
    lines = []
    for line in text.splitlines():
        written, _, english = line.partition(" — ")
        chinese = _chinese_of(line) if english or everywhere else ""
        if chinese and not prose.is_marked_wrong(line) and not re.search("[(→]", chinese):
            lines += [written, turn.display.pinyin(chinese), *filter(None, [english])]
        else:
            lines.append(line)
    return "\n".join(lines)


def _readings_in_passing(turn: Turn, text: str, glossed: list[Word]) -> str:
    """One line for the Chinese that stands inside English sentences, and has no reading elsewhere."""
    elsewhere = " ".join([*chinese_in(text), *re.findall(r"\w+(?= \()", text), *(word.hanzi for word in glossed)])
    right = [line for line in text.splitlines() if not prose.is_marked_wrong(line)]
    runs = [run for run in dict.fromkeys(HAN_SENTENCE.findall("\n".join(right))) if run not in elsewhere]
    read = [shown for run in runs if (shown := turn.display.short(run)) != run]
    return " · ".join(read[:MOST_READINGS])


async def _new_words(turn: Turn, text: str, said: str, most: int) -> list[Word]:
    """The hardest of the words that the learner does not know, in the Chinese that has no translation."""
    untranslated = "\n".join(line for line in text.splitlines() if " — " not in line and prose.is_mostly_chinese(line))
    tokens = turn.course.tokens(turn.lexicon, untranslated, {})
    level = load.level_reached(turn.record)
    unknown = [token for token in unknown_tokens(turn.record, turn.course, tokens) if token.simplified not in said]
    unknown = [token for token in unknown if f"{token.text} (" not in text]
    first = {token.simplified: token for token in reversed(unknown) if _level(token) > level or _level(token) > 2}
    new = [token for token in first.values() if not _is_made_of_easy_parts(turn, token, level)]
    hardest = sorted(new, key=lambda token: (-_level(token), token.start))[:most]
    unlisted = [token for token in hardest if token.word and not token.word.hsk]
    starts = {token.start for token in hardest}
    chosen = await in_context(turn, untranslated, tokens, unlisted)
    return [token.word for token in chosen if token.start in starts and token.word and not token.is_name]


def _is_made_of_easy_parts(turn: Turn, token: Token, level: int) -> bool:
    """就是 and 杯 are on no list, and yet are no news to someone who has 就, 是 and 杯子."""
    word = token.word
    if word is None or (len(word.hanzi) > 1 and ((word.hsk or 7) < 7 or len(word.hanzi) > 2)):
        return False
    return set(word.hanzi) <= {
        one for easy in range(1, level + 1) for listed in turn.lexicon.level(easy) for one in listed.hanzi
    }


def _level(token: Token) -> int:
    return (token.word and token.word.hsk) or 7


async def follow_up(turn: Turn, argument: str) -> None:
    """The buttons under a model's words: `KEY` for pinyin, or `KEY translate`."""
    key, _, action = argument.partition(" ")
    text = _SHOWN.get(turn, key)
    if not action:
        lines = chinese_in(text) or list(dict.fromkeys(HAN_SENTENCE.findall(text)))
        turn.say(
            "\n".join(f"{line}\n{turn.display.pinyin(line)}" for line in lines),
            role="teaching",
            long=True,
            pops_up=True,
        )
    elif english := await tutoring.translate(turn.planner, text):
        turn.say(f"{english.text}\n{tr(FROM_A_MODEL)}", role="teaching", long=True)
    else:
        raise InvalidArgument(turn.planner.why_not("translate"))
