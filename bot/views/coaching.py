"""From an assessment to coaching: a pure function that says only what the evidence shows."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.lexicon import pinyin
from engine.lexicon.words import has_han
from engine.speech.assessment import AssessedWord, Assessment, Unit
from engine.speech.synthesis import Repeat
from engine.speech.tones.verdicts import ToneResult

Focus = Literal["coverage", "rhythm", "accuracy"]
COMPLETE, FLUENT, WEAK, SOLID = 85, 85, 75, 90
EVEN_SPREAD = 6
SHAPES = {1: "high and level", 2: "rising", 3: "low", 4: "falling sharply", 5: "short and light"}
_BREAKS = {"UnexpectedBreak", "MissingBreak"}
_MISCUES = ("Omission", "Insertion")
_GREETINGS = ("你好", "您好", "大家好", "你们好", "早上好", "晚上好", "喂", "请问", "对不起", "hello", "hi")
_URGENCY = (
    (90, "solid"),
    (80, "needs only polish"),
    (70, "worth one drill"),
    (60, "a priority"),
    (0, "work on this first"),
)


class Fix(NamedTuple):
    """`field` names the measurement that it rests on."""

    word: str
    error_type: str
    evidence: str
    advice: str
    drill: list[Repeat]
    field: str
    confidence: float = 0.9
    optional: bool = False


class Coaching(NamedTuple):
    """`retry` is set when the recording cannot be coached at all."""

    retry: str = ""
    headline: str = ""
    focus: Focus | None = None
    fixes: Sequence[Fix] = ()
    notes: Sequence[str] = ()


class Placed(NamedTuple):
    """A word with its neighbours in the same clause, and how many Chinese syllables come before it."""

    word: AssessedWord
    number: int
    previous: str
    following: str
    syllable: int


def coach(assessment: Assessment, spoken_tones: Sequence[int] = (), judged: Sequence[ToneResult] = ()) -> Coaching:
    """`spoken_tones` has each Chinese syllable's tone after sandhi, and `judged` the tone scorer's verdicts, if any."""
    if not assessment.usable:
        return Coaching(retry="I couldn't make out the phrase in that recording. Somewhere quieter may help.")
    focus, reference = _focus(assessment), assessment.reference_text
    scores = [
        w.accuracy_score for w in assessment.words if w.error_type not in _MISCUES and w.accuracy_score is not None
    ]
    mostly_low = len(scores) > 1 and 2 * sum(score < 60 for score in scores) > len(scores)
    notes = ["Most words scored low, so a quieter recording may help."] if mostly_low else []
    words = [p for p in _placed(assessment) if not has_han(reference) or has_han(p.word.word) or p.word.phonemes]
    if len(scores) > 2 and _evenly_low(scores):
        notes.append("Every word scored about the same, so no single sound stands out.")
        kept = [placed for placed in words if placed.word.error_type in _MISCUES][:2]
    else:
        kept = _kept(words, assessment.overall.pronunciation_score)
    return Coaching(
        "", _headline(assessment, focus), focus, [_fix(p, reference, spoken_tones, judged) for p in kept], notes
    )


def _evenly_low(scores: Sequence[float]) -> bool:
    return len(scores) > 1 and max(scores) < WEAK and max(scores) - min(scores) <= EVEN_SPREAD


def _focus(assessment: Assessment) -> Focus:
    errors = {kind for word in assessment.words for kind in (word.error_type, *word.prosody_errors)}
    completeness, fluency = assessment.overall.completeness_score, assessment.overall.fluency_score
    if "Omission" in errors or (completeness is not None and completeness < COMPLETE):
        return "coverage"
    return "rhythm" if errors & _BREAKS or (fluency is not None and fluency < FLUENT) else "accuracy"


def _headline(assessment: Assessment, focus: Focus) -> str:
    scores = assessment.overall.model_dump()
    names = ("pronunciation", "accuracy", "completeness", "fluency", "prosody")
    listed = ", ".join(f"{name} {scores[f'{name}_score']:.0f}" for name in names if scores[f"{name}_score"] is not None)
    return f"{listed.capitalize()}. Focus: {focus}."


def _placed(assessment: Assessment) -> list[Placed]:
    reference, position = assessment.reference_text.lower(), 0
    clauses: list[list[int]] = [[]]
    starts = {}
    for index, word in enumerate(assessment.words):
        if word.error_type != "Insertion":
            starts[index] = max(reference.find(word.word.lower(), position), position)
            greeted = "".join(assessment.words[i].word.lower() for i in clauses[-1]) in _GREETINGS
            if greeted or re.search(r"[^\w\s'-]", reference[position : starts[index]]):
                clauses.append([])
            clauses[-1].append(index)
            position = starts[index] + len(word.word)
    around: dict[int, tuple[str, str]] = dict.fromkeys(range(len(assessment.words)), ("", ""))
    for clause in clauses:
        texts = ["", *(assessment.words[index].word for index in clause), ""]
        around |= {index: (texts[place], texts[place + 2]) for place, index in enumerate(clause)}
    return [
        Placed(word, index, *around[index], sum(map(has_han, reference[: starts.get(index, 0)])))
        for index, word in enumerate(assessment.words)
    ]


def _kept(words: list[Placed], overall: float | None) -> list[Placed]:
    scored = sorted((p for p in words if p.word.accuracy_score is not None), key=lambda p: p.word.accuracy_score or 0)
    plain = [p for p in scored if p.word.error_type not in (*_MISCUES, "Mispronunciation")]
    candidates = [
        *(p for p in words if p.word.error_type in _MISCUES),
        *(p for p in scored if p.word.error_type == "Mispronunciation"),
        *(p for p in plain if (p.word.accuracy_score or 0) < WEAK),
    ]
    return candidates[: 3 if overall is not None and overall < WEAK else 2] or plain[:1]


def weakest_units(word: AssessedWord) -> list[Unit]:
    for units in (word.phonemes, word.syllables):
        named = sorted(
            (u for u in units if u.name and u.accuracy_score is not None), key=lambda u: u.accuracy_score or 0
        )
        if named:
            return [] if _evenly_low([unit.accuracy_score or 0 for unit in named]) else named[:2]
    return []


def word_drill(word: str, previous: str, following: str, sentence: str, omitted: bool = False) -> list[Repeat]:
    joint = "" if has_han(word) else " "
    before, after = previous and previous + joint + word, following and word + joint + following
    steps = [Repeat(before, 3), Repeat(after, 3)] if omitted else [Repeat(word, 5), Repeat(before or after, 3)]
    return [*(step for step in steps if step.text), Repeat(sentence, 2)]


def _fix(placed: Placed, reference: str, spoken_tones: Sequence[int], judged: Sequence[ToneResult]) -> Fix:
    word, field = placed.word, f"words[{placed.number}]"
    drill = word_drill(word.word, placed.previous, placed.following, reference, word.error_type == "Omission")
    if word.error_type == "Omission":
        return Fix(word.word, "Omission", "skipped", "Put the word in.", drill, field)
    if word.error_type == "Insertion":
        return Fix(
            word.word,
            "Insertion",
            "added",
            "Leave it out.",
            [Repeat(reference, 2, slow=True), Repeat(reference, 2)],
            field,
        )
    score, units = word.accuracy_score or 0, weakest_units(word)
    detail = "; weakest " + ", ".join(map(_unit, units)) if units else ""
    urgency = next(label for floor, label in _URGENCY if score >= floor)
    if word.error_type == "Mispronunciation":
        advice = "Get closer to the recording." + _tone_reminder(placed, units, spoken_tones, judged)
        return Fix(word.word, word.error_type, f"mispronounced, {score:.0f}{detail} ({urgency})", advice, drill, field)
    advice = "Well said; this drill is optional." if score >= SOLID else "Make it a little clearer."
    return Fix(
        word.word,
        "None",
        f"{score:.0f}{detail} ({urgency})",
        advice,
        drill,
        field,
        0.9 if score < WEAK else 0,
        score >= SOLID,
    )


def _unit(unit: Unit) -> str:
    """Azure's tone digit is the dictionary's, not what was heard, so the evidence leaves it out."""
    like = f", which sounded like {unit.alternatives[0]}" if unit.alternatives else ""
    return f"{unit.name.rstrip(' 12345')} {unit.accuracy_score:.0f}{like}"


def _tone_reminder(placed: Placed, units: list[Unit], spoken_tones: Sequence[int], judged: Sequence[ToneResult]) -> str:
    phonemes = placed.word.phonemes
    label = re.fullmatch(r"(\D+?) ?([1-5])", units[0].name) if units and units[0] in phonemes else None
    if label is None:
        return ""
    place = placed.syllable + phonemes.index(units[0])
    if len(judged) == len(spoken_tones) > place and judged[place].verdict == "ok":
        return " The tone was right, so listen to the sounds."
    tone = (
        spoken_tones[place] if place < len(spoken_tones) and len(phonemes) == len(placed.word.word) else int(label[2])
    )
    return f" Recall its tone here: {pinyin.mark(f'{label[1]}{tone}')} is {SHAPES[tone]}."
