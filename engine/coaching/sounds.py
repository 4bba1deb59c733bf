"""What the sound scorer may say: what it heard, and how the target is made. Never what the learner's tongue did."""

from collections.abc import Collection, Sequence

from engine.coaching.assessed import CONFIDENCE, Coaching, Fix, word_drill
from engine.coaching.tones import FIXES_KEPT, syllable, words_of
from engine.content import sounds as content
from engine.lexicon.contrasts import BY_ID
from engine.speech.sounds.verdicts import SoundResult
from engine.speech.synthesis import Repeat
from engine.speech.tones.verdicts import ToneResult
from engine.wording import tr

# Too low for a correction, so that its claim is a suggestion.
SUGGESTION_CONFIDENCE = 0.6


def is_excused(sound: SoundResult, missed_before: Collection[str]) -> bool:
    """Whether it is a first miss of a contrast that native speakers merge in some regions."""
    return sound.contrast is not None and BY_ID[sound.contrast].regional and sound.contrast not in missed_before


def with_sounds(
    coaching: Coaching,
    reference: str,
    tones: Sequence[ToneResult],
    sounds: Sequence[SoundResult],
    missed_before: Collection[str] = (),
) -> Coaching:
    """A wrong sound makes another word, so its fix comes before a tone's, and in place of Azure's on that word."""
    words = words_of(tones)
    fixes = []
    for index, (tone, sound) in enumerate(zip(tones, sounds, strict=True)):
        if sound.verdict == "wrong":
            word = words[tone.word] or reference
            drill = word_drill(word, words[tone.word - 1], words[tone.word + 1], reference)
            fixes.append(_fix(word, tone, sound, drill, f"sounds[{index}]", is_excused(sound, missed_before)))
    covered = {fix.word for fix in fixes}
    others = [fix for fix in coaching.fixes if fix.error_type == "Tone" or fix.word not in covered]
    ranked = sorted([*fixes, *others], key=lambda fix: fix.optional)
    return coaching._replace(headline=f"{coaching.headline}\n{_headline(sounds)}", fixes=ranked[:FIXES_KEPT])


def _headline(sounds: Sequence[SoundResult]) -> str:
    right = sum(sound.verdict == "ok" for sound in sounds)
    judged = sum(sound.verdict != "unsure" for sound in sounds)
    counted = tr("Sounds: {right} of {judged} right.", right=right, judged=judged)
    if judged == len(sounds):
        return counted
    scope = tr("(I listen for common mix-ups, but not for in/ing or in light syllables.)")
    outcome = counted if judged else tr("Sounds: none judged this time.")
    return f"{outcome} {scope}"


def _fix(word: str, tone: ToneResult, sound: SoundResult, drill: list[Repeat], field: str, excused: bool) -> Fix:
    names = {"syllable": syllable(tone), "expected": sound.expected}
    if sound.heard:
        evidence = tr("in {syllable} I heard {heard} where {expected} belongs", heard=sound.heard, **names)
    else:
        evidence = tr("in {syllable} I didn't hear the {expected}", **names)
    advice = tr("For {sound}: {how}", sound=sound.expected, how=content.book().how[sound.expected or ""])
    if excused:
        advice += " " + tr("Some native speakers merge these two, so this is only a suggestion.")
    pair = content.book().pairs[sound.contrast][0] if sound.contrast else ()
    return Fix(
        word=word,
        error_type="Sound",
        evidence=evidence,
        advice=advice,
        drill=drill,
        field=field,
        confidence=SUGGESTION_CONFIDENCE if excused else CONFIDENCE,
        optional=excused,
        contrast=sound.contrast or "",
        pair=pair,
    )


def near_miss_note(tones: Sequence[ToneResult], slips: Sequence[int]) -> str:
    """All that can be said of a slip without the sound scorer."""
    return tr(
        "A consonant or vowel in {syllables} may be off, so listen again and compare.",
        syllables=", ".join(syllable(tones[index]) for index in slips),
    )
