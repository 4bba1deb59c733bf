"""Marking an answer to a review question: the judgement, its claims, and the reply."""

from bot.activities.tasks.base import tick
from bot.activities.turn import Turn
from bot.orchestrator.rounds import Kind
from bot.views.words import example_of
from engine.checking.findings import Finding
from engine.lexicon import pinyin
from engine.lexicon.words import Word, has_han
from engine.practice import answers
from engine.practice.answers import Judgement, Slip
from engine.practice.evaluation import Said, Target, evaluate, tone_finding
from engine.practice.load import MAX_CORRECTIONS


def judge(turn: Turn, word: Word, kind: Kind, said: Said) -> Judgement:
    if kind == "pinyin" and not said.spoken:
        return answers.judge_reading(turn.lexicon, word, said.text, any_reading=True)
    judged = answers.judge_word(turn.lexicon, word, said.text, by_sound=kind == "dictation")
    if judged.outcome != "right" and said.spoken and word.is_chinese:
        sounds_like_it = answers.judge_reading(turn.lexicon, word, turn.display.pinyin(said.text)).outcome != "wrong"
        return Judgement("right") if sounds_like_it else judged
    if kind == "gap" and judged.outcome == "wrong" and (example := example_of(turn.lexicon, word)):
        whole = evaluate(turn.lexicon, said, Target(answer=example.text, language=turn.preferences.course))
        return Judgement("right") if whole.outcome == "right" else judged
    return judged


def not_an_answer(turn: Turn, word: Word, kind: Kind, said: Said, judged: Judgement) -> str:
    """What to say to something that is not a try at the question, and so gets no grade."""
    if judged.outcome == "unsure" and judged.other:
        return f"{turn.display.entry(judged.other)}. That works too, but I am after another one."
    if judged.outcome != "wrong":
        return ""
    if said.doubtful or (said.spoken and not word.is_chinese):
        return "I may have misheard, so that doesn't count. Say it again, or type it."
    if word.is_chinese and kind == "pinyin" and has_han(said.text) and not said.spoken:
        return "For this one, type the pinyin, with a digit or a mark for each tone."
    if word.is_chinese and not has_han(said.text) and pinyin.parse(said.text) is None:
        return "I can't read that as pinyin or characters. Pinyin is letters with a tone digit, like ba4."
    return ""


def findings(word: Word, kind: Kind, text: str, judged: Judgement) -> list[Finding]:
    if judged.slips:
        slips = judged.slips[:MAX_CORRECTIONS]
        return [tone_finding(text, typed.start, typed.end, wanted, word.id) for typed, wanted in slips]
    if judged.outcome == "right" or not text:
        return []
    return [
        Finding(
            layer="lexical",
            start=0,
            end=len(text),
            evidence=text,
            replacement={"meaning": word.gloss, "pinyin": word.marked}.get(kind, word.hanzi),
            rule="dictionary",
            why=f"{word.hanzi} means {word.gloss}." if word.gloss else f"{word.hanzi} is read {word.marked}.",
            skill=word.id,
            confidence=1,
            authority="verified",
        )
    ]


def feedback(turn: Turn, word: Word, text: str, judged: Judgement) -> str:
    entry = turn.display.entry(word)
    if judged.outcome == "right" and judged.other:
        return f"{tick(turn)} {turn.display.word(judged.other)} works. Mine was {entry}"
    if judged.outcome == "right":
        return f"{tick(turn)} {entry}"
    if judged.outcome == "partly":
        return f"Nearly: {'; '.join(map(_slip, judged.slips)) or 'check the spelling'}.\n{entry}"
    example = example_of(turn.lexicon, word)
    opening = "Not this time (/undo if it was a slip)." if text else "No problem."
    return f"{opening}\n{entry}" + (f"\n{turn.display.line(example)}" if example else "")


def _slip(slip: Slip) -> str:
    tone = pinyin.tone(slip.wanted)
    needs = "is neutral" if tone == pinyin.NEUTRAL else f"is tone {tone}"
    instead = f"not {slip.typed.tone}" if slip.typed.tone else f"typed {slip.wanted}"
    return f"{pinyin.mark(slip.wanted)} {needs}, {instead}"
