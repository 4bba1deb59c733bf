"""What the tone scorer may say: tones only, and a heard tone only when it is sure."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from engine.coaching.assessed import CONFIDENCE, SHAPES, Coaching, Fix, word_drill
from engine.lexicon import pinyin
from engine.speech.sounds.verdicts import SoundResult
from engine.speech.synthesis import Repeat
from engine.speech.tones.verdicts import ToneResult
from engine.wording import later, tr, tr_count

FIXES_SHOWN = 2
FIXES_KEPT = 3
_AIM = {
    1: later("Start high and hold it level."),
    2: later("Start in the middle and rise."),
    3: later("Let your voice sink low."),
    4: later("Start high and drop sharply."),
}
_RULE = {
    "third": later("before another third tone it rises"),
    "bu": later("before a fourth tone it rises"),
    "yi": later("its tone follows the next syllable"),
}


def tone_name(tone: int) -> str:
    return tr("neutral") if tone == pinyin.NEUTRAL else tr("tone {tone}", tone=tone)


def syllable(tone: ToneResult) -> str:
    return pinyin.mark(f"{tone.syllable}{tone.expected}")


def _evidence(tone: ToneResult) -> str:
    shape = tr(SHAPES[tone.expected])
    if tone.rule:
        shape = f"{shape} ({tr(_RULE[tone.rule])})"
    target = {"syllable": syllable(tone), "tone": tone_name(tone.expected), "shape": shape}
    if tone.heard:
        return tr("{syllable} is {tone} here, {shape}; I heard {heard}", heard=tone_name(tone.heard), **target)
    return tr("{syllable} is {tone} here, {shape}; that is not what I heard", **target)


def words_of(tones: Sequence[ToneResult]) -> dict[int, str]:
    """The phrase's words by their places. Any other place gives an empty one."""
    words: dict[int, str] = defaultdict(str)
    for tone in tones:
        words[tone.word] += tone.character.strip()
    return words


def _tone_fixes(reference: str, tones: Sequence[ToneResult]) -> list[Fix]:
    """The surest first."""
    words = words_of(tones)
    fixes = []
    for index, tone in enumerate(tones):
        if tone.verdict == "wrong":
            word = words[tone.word] or reference
            fix = Fix(
                word=word,
                error_type="Tone",
                evidence=_evidence(tone),
                advice=tr(_AIM[tone.expected]),
                drill=word_drill(word, words[tone.word - 1], words[tone.word + 1], reference),
                field=f"tones[{index}]",
                confidence=tone.confidence,
            )
            fixes.append(fix)
    return sorted(fixes, key=lambda fix: -fix.confidence)


def _headline(tones: Sequence[ToneResult], beside_scores: bool) -> str:
    right = sum(tone.verdict == "ok" for tone in tones)
    judged = sum(tone.verdict != "unsure" for tone in tones)
    if beside_scores and judged:
        return tr("Tones, from your pitch: {right} of {judged} right.", right=right, judged=judged)
    if beside_scores:
        return tr("Tones, from your pitch: I couldn't tell this time.")
    if judged:
        return tr("Tones: {right} of {judged} right. (I judge tones only.)", right=right, judged=judged)
    return tr("Tones: I couldn't tell this time. (I judge tones only.)")


def _notes(tones: Sequence[ToneResult], sounds: Sequence[SoundResult]) -> list[str]:
    """A syllable with a wrong sound has its verdict already."""
    open_to_doubt = [tone for tone, sound in zip_longest(tones, sounds) if sound is None or sound.verdict != "wrong"]
    unsure = [syllable(tone) for tone in open_to_doubt if tone.verdict == "unsure" and tone.expected != pinyin.NEUTRAL]
    if not unsure or all(tone.verdict == "unsure" for tone in tones):
        return []
    note = tr_count(
        "I'm not sure about {syllables}, so I don't count it.",
        "I'm not sure about {syllables}, so I don't count them.",
        len(unsure),
        syllables=", ".join(unsure),
    )
    return [note]


def with_tones(
    coaching: Coaching | None, reference: str, tones: Sequence[ToneResult], sounds: Sequence[SoundResult] = ()
) -> Coaching:
    """The scorer alone decides tones, so its fixes come first, whatever Azure scored."""
    fixes = _tone_fixes(reference, tones)
    headline = _headline(tones, beside_scores=coaching is not None or bool(sounds))
    if coaching is None:
        return Coaching(headline=headline, fixes=fixes[:FIXES_KEPT], notes=_notes(tones, sounds))
    covered = {fix.word for fix in fixes}
    others = [fix for fix in coaching.fixes if fix.word not in covered and not (fixes and fix.optional)]
    return coaching._replace(
        headline=f"{coaching.headline}\n{headline}",
        fixes=[*fixes, *others][:FIXES_KEPT],
        notes=[*coaching.notes, *_notes(tones, sounds)],
    )


def as_flat(coaching: Coaching, reference: str) -> Coaching:
    """A monotone is one habit, so it gets one fix in place of one for each tone."""
    others = [fix for fix in coaching.fixes if fix.error_type != "Tone"]
    aims = {fix.advice for fix in coaching.fixes if fix.error_type == "Tone"}
    is_one_tone = len(reference) == 1 and len(aims) == 1
    flat = Fix(
        word=reference,
        error_type="Tone",
        evidence=tr("your voice stayed flat"),
        advice=aims.pop() if is_one_tone else tr("Let it rise and fall more than feels natural."),
        drill=[Repeat(reference, 2, slow=True), Repeat(reference, 2)],
        field="tones[0]",
        confidence=CONFIDENCE,
    )
    return coaching._replace(fixes=[flat, *others][:FIXES_KEPT], notes=[])


def drill_text(steps: Sequence[Repeat], reference: str, times: str) -> str:
    """`times` is the sign before a number of repeats."""
    if len({step.text for step in steps}) == 1 and not steps[0].slow:
        steps = steps[:1]
    parts = []
    for step in steps:
        text = tr("the phrase") if step.text == reference and len(steps) > 1 else step.text
        if step.slow:
            text = tr("{text} slowly", text=text)
        parts.append(f"{text} {times}{step.times}")
    return ", ".join(parts)
