"""What the tone scorer may say: tones only, and a heard tone only when it is sure."""

from collections.abc import Sequence
from itertools import groupby

from bot.views.coaching import SHAPES, Coaching, Fix, word_drill
from engine.lexicon import pinyin
from engine.speech.synthesis import Repeat
from engine.speech.tones.verdicts import ToneResult

FIXES_SHOWN, FIXES_KEPT = 2, 3
_AIM = {
    1: "Start high and hold it level.",
    2: "Start in the middle and rise.",
    3: "Let your voice sink low.",
    4: "Start high and drop sharply.",
}
_RULE = {
    "third": "before another third tone it rises",
    "bu": "before a fourth tone it rises",
    "yi": "its tone follows the next syllable",
}


def tone_name(tone: int) -> str:
    return "neutral" if tone == pinyin.NEUTRAL else f"tone {tone}"


def syllable(tone: ToneResult) -> str:
    return pinyin.mark(f"{tone.syllable}{tone.expected}")


def _tone_fixes(reference: str, tones: Sequence[ToneResult]) -> list[Fix]:
    words = {
        number: "".join(tone.character for tone in group).strip()
        for number, group in groupby(tones, lambda tone: tone.word)
    }
    fixes = []
    for index, tone in enumerate(tones):
        if tone.verdict == "wrong":
            heard = f"I heard {tone_name(tone.heard)}" if tone.heard else "that is not what I heard"
            reason = f" ({_RULE[tone.rule]})" if tone.rule else ""
            evidence = f"{syllable(tone)} is {tone_name(tone.expected)} here, {SHAPES[tone.expected]}{reason}; {heard}"
            word = words[tone.word] or reference
            drill = word_drill(word, words.get(tone.word - 1, ""), words.get(tone.word + 1, ""), reference)
            fixes.append(Fix(word, "Tone", evidence, _AIM[tone.expected], drill, f"tones[{index}]", tone.confidence))
    return sorted(fixes, key=lambda fix: -fix.confidence)


def with_tones(coaching: Coaching | None, reference: str, tones: Sequence[ToneResult]) -> Coaching:
    """The scorer alone decides tones, so its fixes come first, whatever Azure scored."""
    fixes = _tone_fixes(reference, tones)
    unsure = [syllable(tone) for tone in tones if tone.verdict == "unsure" and tone.expected != pinyin.NEUTRAL]
    judged = [tone for tone in tones if tone.verdict != "unsure"]
    count = f"{len(judged) - len(fixes)} of {len(judged)} right" if judged else "I couldn't tell this time"
    notes = (
        [f"I'm not sure about {', '.join(unsure)}, so I don't count {'it' if len(unsure) == 1 else 'them'}."]
        if unsure and judged
        else []
    )
    if coaching is None:
        return Coaching(headline=f"Tones: {count}. (I judge tones only.)", fixes=fixes[:FIXES_KEPT], notes=notes)
    others = [fix for fix in coaching.fixes if fix.word not in {f.word for f in fixes} and not (fixes and fix.optional)]
    return coaching._replace(
        headline=f"{coaching.headline}\nTones, from your pitch: {count}.",
        fixes=[*fixes, *others][:FIXES_KEPT],
        notes=[*coaching.notes, *notes],
    )


def drill_text(steps: Sequence[Repeat], reference: str, times: str) -> str:
    if len({step.text for step in steps}) == 1 and not steps[0].slow:
        steps = steps[:1]
    names = ["the phrase" if step.text == reference and len(steps) > 1 else step.text for step in steps]
    return ", ".join(
        f"{name}{' slowly' if step.slow else ''} {times}{step.times}" for name, step in zip(names, steps, strict=True)
    )
