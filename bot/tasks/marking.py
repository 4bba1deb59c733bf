"""Marking an answer to a review question: the judgement, its claims, and the reply."""

import re

from bot.kernel.turn import Turn
from bot.orchestrator.rounds import Kind
from bot.tasks.base import tick
from engine import courses
from engine.checking.findings import Finding
from engine.coaching.tones import tone_name
from engine.courses.judging import MAX_CORRECTIONS, Judgement, Said, Target, ToneSlip
from engine.courses.mandarin_sentences import tone_finding
from engine.courses.mandarin_words import judge_reading, lacks_umlaut
from engine.lexicon import numbers, pinyin
from engine.lexicon.words import Word, has_han, only_han
from engine.scheduling import cards
from engine.spans import joined
from engine.wording import tr


def judge(turn: Turn, word: Word, kind: Kind, said: Said) -> Judgement:
    """The answer, taken as the word alone."""
    if kind == "pinyin" and not said.spoken:
        return judge_reading(turn.lexicon, word, said.text, any_reading=True)
    judged = courses.of_text(word.hanzi).judge_word(turn.lexicon, word, said.text, by_sound=kind == "dictation")
    if judged.outcome != "right" and said.spoken and word.pinyin:
        if word.hanzi in map(only_han, numbers.ways_to_say(said.text)):
            return Judgement("right")
        # A recogniser may have picked a homophone.
        by_sound = judge_reading(turn.lexicon, word, turn.display.pinyin(said.text))
        if by_sound.outcome != "wrong":
            return Judgement("right")
    return judged


async def judge_in_context(turn: Turn, word: Word, kind: Kind, said: Said) -> Judgement:
    """The same, but a gap may also be answered with its whole sentence."""
    judged = judge(turn, word, kind, said)
    if kind in ("gap", "dictation") and judged.outcome == "wrong" and (example := cards.example_of(turn.record, word)):
        whole = await turn.evaluate(said, Target(answer=example.text, language=turn.course.code))
        if whole.outcome == "right":
            return Judgement("right")
    return judged


def not_an_answer(turn: Turn, word: Word, kind: Kind, said: Said, judged: Judgement) -> str:
    """What to say to something that is not a try at the question, and so gets no grade."""
    if judged.outcome == "unsure" and judged.other:
        return tr("{word}. That works too, but I am after another one.", word=turn.display.entry(judged.other))
    if judged.outcome != "wrong":
        return ""
    if said.doubtful or (said.spoken and not word.pinyin):
        return tr("I may have misheard, so that doesn't count. Say it again, or type it.")
    if kind == "pinyin" and has_han(said.text) and not said.spoken:
        return tr("For this one, type the pinyin, with a digit or a mark for each tone.")
    if word.pinyin and not has_han(said.text) and pinyin.parse(said.text) is None:
        if misspelt := [
            one for one in re.findall("(?<![A-Za-z])[A-Za-z]+[1-5]", said.text) if pinyin.parse(one) is None
        ]:
            return tr('No pinyin syllable is spelt "{letters}". Check it, or tap Hint.', letters=misspelt[0][:-1][:20])
        return tr("I can't read that as pinyin or characters. Pinyin is letters with a tone digit, like ba4.")
    return ""


def findings(word: Word, kind: Kind, text: str, judged: Judgement) -> list[Finding]:
    if judged.slips:
        slips = judged.slips[:MAX_CORRECTIONS]
        return [tone_finding(text, typed.start, typed.end, wanted, word.id) for typed, wanted in slips]
    if judged.outcome == "right" or not text:
        return []
    if word.gloss:
        named = f"{word.hanzi} ({word.marked})" if len(word.hanzi) == 1 and word.pinyin else word.hanzi
        why = tr("{word} means {meaning}.", word=named, meaning=word.gloss)
    else:
        why = tr("{word} is read {reading}.", word=word.hanzi, reading=word.marked)
    finding = Finding(
        layer="lexical",
        start=0,
        end=len(text),
        evidence=text,
        replacement={"meaning": word.gloss, "pinyin": word.marked}.get(kind, word.hanzi),
        reading="" if kind in ("meaning", "pinyin") else word.pinyin,
        rule="dictionary",
        why=why,
        skill=word.id,
        confidence=1,
        authority="verified",
    )
    return [finding]


def feedback(turn: Turn, word: Word, text: str, judged: Judgement) -> str:
    entry = turn.display.entry(word)
    if judged.outcome == "right" and judged.other:
        also_right = tr("{other} works. Mine was {word}", other=turn.display.word(judged.other), word=entry)
        return f"{tick(turn)} {also_right}"
    if judged.outcome == "right":
        return f"{tick(turn)} {entry}"
    if judged.slips:
        return joined("\n", [tr("Nearly: {slips}.", slips="; ".join(map(_slip, judged.slips))), entry])
    if judged.outcome == "partly":
        return joined("\n", [tr("Nearly: check the spelling."), entry])
    lines = [tr("Not this time (/undo if it was a slip).") if text else tr("No problem."), entry]
    if lacks_umlaut(word, text):
        lines.insert(1, tr("The vowel is ü, not u. Type it as v: {pinyin}", pinyin=word.pinyin.replace(" ", "")))
    if example := cards.example_of(turn.record, word):
        lines.append(turn.display.line(example))
    return "\n".join(lines)


def _slip(slip: ToneSlip) -> str:
    wanted = {"syllable": pinyin.mark(slip.wanted), "tone": tone_name(pinyin.tone(slip.wanted))}
    if slip.typed.tone:
        return tr("{syllable} is {tone}, not {typed}", typed=slip.typed.tone, **wanted)
    return tr("{syllable} is {tone}, typed {numbered}", numbered=slip.wanted, **wanted)
