"""From an assessment to coaching: a pure function that says only what the evidence shows."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine import courses
from engine.lexicon import pinyin
from engine.lexicon.words import has_han
from engine.spans import joined
from engine.speech.assessment import AssessedWord, Assessment, Unit
from engine.speech.synthesis import Repeat
from engine.speech.tones.verdicts import ToneResult
from engine.wording import later, tr

Focus = Literal["coverage", "rhythm", "accuracy"]
COMPLETE = 85
FLUENT = 85
LOW = 60
WEAK = 75
SOLID = 90
EVEN_SPREAD = 6
CONFIDENCE = 0.9
SHAPES = {
    1: later("high and level"),
    2: later("rising"),
    3: later("low"),
    4: later("falling sharply"),
    5: later("short and light"),
}
_BREAKS = {"UnexpectedBreak", "MissingBreak"}
_MISCUES = ("Omission", "Insertion")
_GREETINGS = ("你好", "您好", "大家好", "你们好", "早上好", "晚上好", "喂", "请问", "对不起", "hello", "hi")
_URGENCY_FROM = {
    90: later("solid"),
    80: later("needs only polish"),
    70: later("worth one drill"),
    60: later("a priority"),
    0: later("work on this first"),
}
_FOCUS_LINES = {
    "coverage": later("{scores}. Focus: coverage."),
    "rhythm": later("{scores}. Focus: rhythm."),
    "accuracy": later("{scores}. Focus: accuracy."),
}


class Fix(NamedTuple):
    """One thing to work on: the evidence, a direction and a drill."""

    word: str
    error_type: str
    evidence: str
    advice: str
    drill: list[Repeat]
    # The measurement that it rests on.
    field: str
    # With none, it is shown but makes no claim.
    confidence: float = CONFIDENCE
    optional: bool = False
    # For a wrong sound: the id of its contrast, and two words to listen to.
    contrast: str = ""
    pair: Sequence[str] = ()


class Coaching(NamedTuple):
    """What to tell a learner about one recording."""

    # Set when the recording cannot be coached at all.
    retry: str = ""
    headline: str = ""
    focus: Focus | None = None
    fixes: Sequence[Fix] = ()
    notes: Sequence[str] = ()


class Placed(NamedTuple):
    """An assessed word, with its neighbours in the same clause."""

    word: AssessedWord
    number: int
    previous: str
    following: str
    # How many Chinese syllables come before it.
    syllable: int


def coach(assessment: Assessment, spoken_tones: Sequence[int] = (), judged: Sequence[ToneResult] = ()) -> Coaching:
    """`spoken_tones` has each Chinese syllable's tone after sandhi, and `judged` the tone scorer's verdicts, if any."""
    if not assessment.usable:
        return Coaching(retry=tr("I couldn't make out the phrase in that recording. Somewhere quieter may help."))
    reference = assessment.reference_text
    said = [word for word in assessment.words if word.error_type not in _MISCUES]
    scores = [word.accuracy_score for word in said if word.accuracy_score is not None]
    words = [placed for placed in _placed(assessment) if _can_be_a_target(placed.word, reference)]
    notes = _notes_on_pauses(said)
    if len(scores) > 1 and 2 * sum(score < LOW for score in scores) > len(scores):
        notes.append(tr("Most words scored low, so a quieter recording may help."))
    if len(scores) > 2 and _evenly_low(scores):
        notes.append(tr("Every word scored about the same, so no single sound stands out."))
        kept = [placed for placed in words if placed.word.error_type in _MISCUES][:2]
    else:
        kept = _kept(words, assessment.overall.pronunciation_score)
    focus = _focus(assessment)
    fixes = [_fix(placed, reference, spoken_tones, judged) for placed in kept]
    return Coaching(headline=_headline(assessment, focus), focus=focus, fixes=fixes, notes=notes)


def _notes_on_pauses(words: Sequence[AssessedWord]) -> list[str]:
    """The first only."""
    for word in words[1:]:
        if "UnexpectedBreak" in word.prosody_errors:
            return [tr('There was a pause before "{word}". Try running straight on.', word=word.word)]
        if "MissingBreak" in word.prosody_errors:
            return [tr('Leave a short pause before "{word}".', word=word.word)]
    return []


def _can_be_a_target(word: AssessedWord, reference: str) -> bool:
    """Nothing is known of a Latin-letter word in a Mandarin phrase, unless it has phonemes."""
    return not has_han(reference) or has_han(word.word) or bool(word.phonemes)


def _evenly_low(scores: Sequence[float]) -> bool:
    return len(scores) > 1 and max(scores) < WEAK and max(scores) - min(scores) <= EVEN_SPREAD


def _is_below(score: float | None, floor: float) -> bool:
    return score is not None and score < floor


def _focus(assessment: Assessment) -> Focus:
    errors = {kind for word in assessment.words for kind in (word.error_type, *word.prosody_errors)}
    if "Omission" in errors or _is_below(assessment.overall.completeness_score, COMPLETE):
        return "coverage"
    if errors & _BREAKS or _is_below(assessment.overall.fluency_score, FLUENT):
        return "rhythm"
    return "accuracy"


def _headline(assessment: Assessment, focus: Focus) -> str:
    overall = assessment.overall
    scores = {
        later("pronunciation {score:.0f}"): overall.pronunciation_score,
        later("accuracy {score:.0f}"): overall.accuracy_score,
        later("completeness {score:.0f}"): overall.completeness_score,
        later("fluency {score:.0f}"): overall.fluency_score,
        later("prosody {score:.0f}"): overall.prosody_score,
    }
    listed = ", ".join(tr(label, score=score) for label, score in scores.items() if score is not None)
    return tr(_FOCUS_LINES[focus], scores=listed.capitalize())


def _placed(assessment: Assessment) -> list[Placed]:
    reference = assessment.reference_text.lower()
    placed: list[Placed] = []
    clause: list[int] = []
    position = 0
    for number, word in enumerate(assessment.words):
        placed.append(Placed(word, number, previous="", following="", syllable=0))
        if word.error_type == "Insertion":
            continue
        start = max(reference.find(word.word.lower(), position), position)
        greeted = "".join(placed[earlier].word.word.lower() for earlier in clause) in _GREETINGS
        if greeted or re.search(r"[^\w\s'-]", reference[position:start]):
            clause = []
        placed[number] = placed[number]._replace(syllable=sum(map(has_han, reference[:start])))
        if clause:
            before = clause[-1]
            placed[before] = placed[before]._replace(following=word.word)
            placed[number] = placed[number]._replace(previous=placed[before].word.word)
        clause.append(number)
        position = start + len(word.word)
    return placed


def _kept(words: list[Placed], overall: float | None) -> list[Placed]:
    scored = [placed for placed in words if placed.word.accuracy_score is not None]
    scored.sort(key=lambda placed: placed.word.accuracy_score or 0)
    miscues = [placed for placed in words if placed.word.error_type in _MISCUES]
    mispronounced = [placed for placed in scored if placed.word.error_type == "Mispronunciation"]
    plain = [placed for placed in scored if placed.word.error_type not in (*_MISCUES, "Mispronunciation")]
    weak = [placed for placed in plain if _is_below(placed.word.accuracy_score, WEAK)]
    most = 3 if _is_below(overall, WEAK) else 2
    return [*miscues, *mispronounced, *weak][:most] or plain[:1]


def weakest_units(word: AssessedWord) -> list[Unit]:
    """Its two weakest phonemes or, failing those, syllables."""
    for units in (word.phonemes, word.syllables):
        named = [unit for unit in units if unit.name and unit.accuracy_score is not None]
        named.sort(key=lambda unit: unit.accuracy_score or 0)
        if named:
            return [] if _evenly_low([unit.accuracy_score or 0 for unit in named]) else named[:2]
    return []


def word_drill(word: str, previous: str, following: str, sentence: str, omitted: bool = False) -> list[Repeat]:
    joint = courses.of_text(word).joint
    with_previous = previous and previous + joint + word
    with_following = following and word + joint + following
    if omitted:
        steps = [Repeat(with_previous, 3), Repeat(with_following, 3)]
    else:
        steps = [Repeat(word, 5), Repeat(with_previous or with_following, 3)]
    return [*(step for step in steps if step.text), Repeat(sentence, 2)]


def _fix(placed: Placed, reference: str, spoken_tones: Sequence[int], judged: Sequence[ToneResult]) -> Fix:
    word = placed.word
    drill = word_drill(word.word, placed.previous, placed.following, reference, word.error_type == "Omission")
    fix = Fix(word.word, word.error_type, evidence="", advice="", drill=drill, field=f"words[{placed.number}]")
    if word.error_type == "Omission":
        return fix._replace(evidence=tr("skipped"), advice=tr("Put the word in."))
    if word.error_type == "Insertion":
        drill = [Repeat(reference, 2, slow=True), Repeat(reference, 2)]
        return fix._replace(evidence=tr("added"), advice=tr("Leave it out."), drill=drill)
    if word.error_type == "Mispronunciation":
        advice = joined(" ", [tr("Get closer to the recording."), _tone_reminder(placed, spoken_tones, judged)])
        return fix._replace(evidence=tr("mispronounced, {scores}", scores=_scores(word)), advice=advice)
    score = word.accuracy_score or 0
    fix = fix._replace(error_type="None", evidence=_scores(word), confidence=CONFIDENCE if score < WEAK else 0)
    if score >= SOLID:
        return fix._replace(advice=tr("Well said; this drill is optional."), optional=True)
    return fix._replace(advice=tr("Make it a little clearer."))


def _scores(word: AssessedWord) -> str:
    score = word.accuracy_score or 0
    urgency = next(tr(label) for floor, label in _URGENCY_FROM.items() if score >= floor)
    if units := weakest_units(word):
        weakest = ", ".join(map(_unit, units))
        return tr("{score:.0f}; weakest {units} ({urgency})", score=score, units=weakest, urgency=urgency)
    return f"{score:.0f} ({urgency})"


def _unit(unit: Unit) -> str:
    """Azure's tone digit is the dictionary's, not what was heard, so the evidence leaves it out."""
    scored = f"{unit.name.rstrip(' 12345')} {unit.accuracy_score:.0f}"
    if unit.alternatives:
        return tr("{sound}, which sounded like {other}", sound=scored, other=unit.alternatives[0])
    return scored


def _tone_reminder(placed: Placed, spoken_tones: Sequence[int], judged: Sequence[ToneResult]) -> str:
    """A tone is named only if the weakest phoneme carries its digit."""
    phonemes = placed.word.phonemes
    units = weakest_units(placed.word)
    if not units or units[0] not in phonemes:
        return ""
    label = re.fullmatch(r"(?P<base>\D+?) ?(?P<tone>[1-5])", units[0].name)
    if label is None:
        return ""
    place = placed.syllable + phonemes.index(units[0])
    if len(judged) == len(spoken_tones) > place and judged[place].verdict == "ok":
        return tr("The tone was right, so listen to the sounds.")
    tone = int(label["tone"])
    if place < len(spoken_tones) and len(phonemes) == len(placed.word.word):
        tone = spoken_tones[place]
    syllable = pinyin.mark(f"{label['base']}{tone}")
    return tr("Recall its tone here: {syllable} is {shape}.", syllable=syllable, shape=tr(SHAPES[tone]))
