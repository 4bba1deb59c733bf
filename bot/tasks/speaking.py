"""Judge one recording of a phrase: coaching, a picture, claims and the pronunciation grade."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from pydantic import BaseModel

from bot.kernel.payloads import Payloads
from bot.kernel.recording import Assessed
from bot.kernel.session import Undo
from bot.kernel.turn import Turn
from bot.tasks import hearing
from bot.tasks.understood import show_what_was_understood
from bot.views import pictures
from engine import courses, worker
from engine.checking.findings import Finding, authority_of
from engine.coaching.assessed import Coaching, Fix, coach
from engine.coaching.sounds import is_excused, near_miss_note, with_sounds
from engine.coaching.tones import FIXES_SHOWN, as_flat, drill_text, with_tones
from engine.courses.judging import Outcome
from engine.errors import AuthFailed, BackendFailed
from engine.lexicon import carriers, pinyin
from engine.lexicon.contrasts import BY_ID, confusions
from engine.lexicon.sandhi import Spoken
from engine.lexicon.words import Word
from engine.practice import claims
from engine.practice.records import InteractionContract
from engine.scheduling import reviews
from engine.scheduling.cards import SPOKEN_PHRASES
from engine.scheduling.memory import PASS, pronunciation_grade
from engine.skills import graph
from engine.skills.evidence import Use
from engine.spans import joined
from engine.speech.assessors import Scored
from engine.speech.audio import BadAudio
from engine.speech.service import PHRASE_SECONDS
from engine.speech.synthesis import Repeat
from engine.speech.tones.verdicts import Hearing, ToneResult, tone_grade
from engine.store import events, learners
from engine.store.record import Record
from engine.wording import later, tr


class SpeakingResult(NamedTuple):
    """What came of one recording."""

    # None if too little could be judged.
    grade: int | None
    has_fixes: bool
    # Whether the phrase was said at all, however well.
    recognised: bool = False
    # There was nothing at all to point out.
    is_clean: bool = False


class StoredFix(BaseModel):
    """A fix as it is kept for its buttons."""

    text: str
    drill: list[Repeat]


FIXES = Payloads("drill", list[StoredFix], later("That drill is no longer here. Try /speak again."))
_SIGNS_OF_OTHER_WORDS = ("other_phrase", "not_recognised", "incomplete", "too_long")


def spoken_form(turn: Turn, word: Word) -> list[Spoken]:
    return courses.of_text(word.hanzi).spoken_form(turn.lexicon, word)


def spoken_as(turn: Turn, word: Word) -> str:
    """A line on how it sounds, where a third tone is not said as it is written."""
    spoken = spoken_form(turn, word)
    if not any(syllable.rule == "third" for syllable in spoken):
        return ""
    marked = " ".join(turn.display.syllables([syllable.numbered]) for syllable in spoken)
    return tr("Spoken as: {pinyin}", pinyin=re.sub(r" r\b", "r", marked))


def can_be_scored(word: Word) -> bool:
    """A light syllable has no tone of its own to hear."""
    has_a_full_tone = any(pinyin.tone(syllable) != pinyin.NEUTRAL for syllable in word.pinyin.split())
    return has_a_full_tone and courses.MANDARIN.is_sayable(word)


def is_refused(turn: Turn) -> bool:
    """Whether the assessors could not take the turn's voice note for the word."""
    return isinstance(turn.recording.assessed, BadAudio)


async def _assessed(turn: Turn, word: Word) -> Assessed | BadAudio:
    """Hold the turn's voice note against the word. It changes nothing, and is done once."""
    if turn.recording.assessed is None:
        target = spoken_form(turn, word)
        usual_level = learners.usual_voice_level(turn.record.db, turn.record.learner)
        try:
            pcm = await hearing.receive(turn, PHRASE_SECONDS)
            scored = await turn.services.speech.score(pcm, word.hanzi, target, usual_level, turn.meter)
            missed_before = _missed_before(turn.record, scored)
            turn.recording.assessed = Assessed(scored, missed_before, _coaching(word, target, scored, missed_before))
        except BadAudio as error:
            turn.recording.assessed = error
    return turn.recording.assessed


async def may_be_other_words(turn: Turn, word: Word, from_memory: bool) -> bool:
    """Whether the assessors leave it open that the voice note says something else.

    Pitch alone takes many a lone syllable for another, so one that is said `from_memory` needs a second witness.
    """
    assessed = await _assessed(turn, word)
    if isinstance(assessed, BadAudio):
        return assessed.cause in _SIGNS_OF_OTHER_WORDS
    if assessed.scored.located and assessed.scored.located.is_among_other_words:
        return True
    has_a_second_witness = assessed.scored.assessment or any(one.verdict == "ok" for one in assessed.scored.sounds)
    if from_memory and len(assessed.scored.tones) == 1 and not has_a_second_witness:
        return True
    only_azure_failed_it = not assessed.scored.tones and (_grade(assessed.scored, 0) or 0) < PASS
    return assessed.coaching is None or only_azure_failed_it or bool(assessed.scored.disagreement(word.hanzi))


async def judge_recording(turn: Turn, word: Word, helped: bool = False, counts: bool = True) -> SpeakingResult:
    """Coach and grade the turn's voice note. Raises BadAudio, and then nothing is graded.

    Unless it `counts`, it moves no skill and makes no card.
    """
    assessed = await _assessed(turn, word)
    if isinstance(assessed, BadAudio):
        raise assessed
    scored, missed_before, coaching = assessed
    if isinstance(scored.azure_problem, AuthFailed) and turn.is_admin:
        turn.say(str(scored.azure_problem))
    if coaching is None:
        return SpeakingResult(grade=None, has_fixes=await show_what_was_understood(turn, word))
    if doubt := scored.disagreement(word.hanzi):
        _record(turn, word, scored, [], None, helped)
        turn.say(joined(" ", [doubt, tr("I can't be sure of this one, so it doesn't count.")]), role="feedback")
        return SpeakingResult(grade=None, has_fixes=False)
    slips = sum(result.verdict == "wrong" and not is_excused(result, missed_before) for result in scored.sounds)
    grade = _grade(scored, slips)
    _record(turn, word, scored, coaching.fixes, grade if counts else None, helped)
    picture = await _picture(turn, scored.hearing) if scored.hearing else None
    turn.say("\n".join([coaching.headline, *coaching.notes]), image=picture, role="feedback")
    if coaching.fixes:
        _show_fixes(turn, word, coaching.fixes)
    return SpeakingResult(
        grade=grade,
        has_fixes=any(not fix.optional for fix in coaching.fixes),
        recognised=scored.hearing is not None or (grade or 0) >= PASS,
        is_clean=not coaching.fixes,
    )


def _missed_before(record: Record, scored: Scored) -> set[str]:
    """Those of the contrasts missed now that the learner's voice has missed before."""
    missed = set()
    for contrast in filter(None, (result.contrast for result in scored.sounds)):
        earlier = claims.of_skill(record, graph.contrast_skill(contrast))
        if any(claim.rule == "sound" and claim.status in ("open", "closed", "pending") for claim in earlier):
            missed.add(contrast)
    return missed


def _coaching(word: Word, target: list[Spoken], scored: Scored, missed_before: set[str]) -> Coaching | None:
    coaching = None
    if scored.assessment:
        coaching = coach(scored.assessment, [syllable.tone for syllable in target], scored.tones)
        if coaching.retry:
            raise BadAudio("not_recognised", coaching.retry)
    if not scored.tones:
        return coaching
    coaching = with_tones(coaching, word.hanzi, scored.tones, scored.sounds)
    if scored.hearing and scored.hearing.is_flat:
        coaching = as_flat(coaching, word.hanzi)
    if scored.sounds:
        return with_sounds(coaching, word.hanzi, scored.tones, scored.sounds, missed_before)
    if scored.located and scored.located.slips:
        return coaching._replace(notes=[*coaching.notes, near_miss_note(scored.tones, scored.located.slips)])
    return coaching


def _grade(scored: Scored, wrong_sounds: int) -> int | None:
    """Azure passes most wrong tones, so a wrong tone or sound caps its grade."""
    by_tones = tone_grade(scored.tones, wrong_sounds)
    if by_tones is None and any(result.verdict == "wrong" for result in scored.sounds):
        # An excused sound left its tone unjudged. The attempt passes, and keeps its suggestion.
        by_tones = PASS
    elif scored.located and scored.located.slips and (by_tones or 0) >= PASS and not scored.sounds:
        by_tones = None
    score = scored.assessment.grading_score if scored.assessment else None
    if score is None:
        return by_tones
    if by_tones is not None and by_tones < PASS:
        return min(pronunciation_grade(score), by_tones)
    return pronunciation_grade(score)


def _tone_uses(word: Word, tones: Sequence[ToneResult]) -> list[Use]:
    """A pair inside a word, or a phrase of two syllables, counts when both were judged."""
    uses = []
    for first, second in itertools.pairwise(tones):
        verdicts = {first.verdict, second.verdict}
        is_pair = first.expected != pinyin.NEUTRAL and (first.word == second.word or len(tones) == 2)
        if is_pair and ("wrong" in verdicts or "unsure" not in verdicts):
            pair = graph.pair_skill(3 if first.rule == "third" else first.expected, second.expected)
            uses.append(Use(pair, first.character + second.character, passed=verdicts == {"ok"}))
    for tone in tones:
        if tone.rule and tone.verdict != "unsure":
            uses.append(Use(graph.sandhi_skill(tone.rule), word.hanzi, passed=tone.verdict == "ok"))
    return uses


def _sound_uses(scored: Scored, fixes: Sequence[Fix]) -> list[Use]:
    """A syllable that is right shows each contrast that it could have missed. A suggestion moves nothing."""
    missed = {fix.contrast: fix for fix in fixes if fix.contrast}
    uses = {}
    for tone, result in zip(scored.tones, scored.sounds, strict=False):
        for confusion in confusions(result.syllable) if result.verdict == "ok" else ():
            uses[confusion.contrast.id] = Use(graph.contrast_skill(confusion.contrast.id), tone.character)
    for contrast in filter(None, (result.contrast for result in scored.sounds)):
        uses.pop(contrast, None)
    failed = [Use(graph.contrast_skill(one), fix.word, passed=False) for one, fix in missed.items() if not fix.optional]
    return [*uses.values(), *failed]


def _finding(word: Word, fix: Fix) -> Finding:
    return Finding(
        layer="phonological",
        start=0,
        end=0,
        evidence=fix.field,
        replacement=f"{fix.word}: {fix.evidence}",
        why=fix.advice,
        rule={"Tone": "pitch", "Sound": "sound"}.get(fix.error_type, f"azure-{fix.error_type.lower()}"),
        skill=graph.contrast_skill(fix.contrast) if fix.contrast else graph.speech_skill(word),
        confidence=fix.confidence,
        authority=authority_of("phonological", fix.confidence),
    )


def _evidence(scored: Scored) -> dict[str, object]:
    """The measurements, and in `fields` the names by which a claim may cite them."""
    fields = [f"tones[{index}]" for index in range(len(scored.tones))]
    fields += [f"sounds[{index}]" for index in range(len(scored.sounds))]
    if scored.assessment:
        fields += [f"words[{index}]" for index in range(len(scored.assessment.words))]
    return {
        "fields": fields,
        "tones": [tone.model_dump() for tone in scored.tones],
        "sounds": [result.model_dump() for result in scored.sounds],
        "assessment": scored.assessment and scored.assessment.model_dump(),
    }


def _contract(turn: Turn, word: Word, scored: Scored) -> InteractionContract:
    witnesses = {"azure": scored.assessment, "pitch": scored.tones, "sounds": scored.sounds}
    return InteractionContract(
        mode="speak",
        target_skill=graph.speech_skill(word),
        allowed_input="voice",
        expected_output=word.hanzi,
        success="grade 3 or more",
        evaluation="+".join(name for name, result in witnesses.items() if result),
        language=turn.course.code,
    )


def _record(turn: Turn, word: Word, scored: Scored, fixes: Sequence[Fix], grade: int | None, helped: bool) -> None:
    if grade is None:
        attempt = turn.attempt(_contract(turn, word, scored), word.hanzi, "unsure", evidence=_evidence(scored))
    else:
        attempt = _record_graded(turn, word, scored, fixes, grade, helped)
    practised = [word.id] if grade else []
    turn.write(
        events.append, "pronunciation_attempt", subject=attempt, items=practised, modality="speaking", grade=grade
    )
    if scored.hearing:
        turn.write(_note_voice, scored.hearing.level)


def _record_graded(turn: Turn, word: Word, scored: Scored, fixes: Sequence[Fix], grade: int, helped: bool) -> str:
    findings = [_finding(word, fix) for fix in fixes if fix.confidence]
    outcome: Outcome = "partly" if findings else "right"
    attempt = turn.attempt(
        _contract(turn, word, scored),
        word.hanzi,
        outcome if grade >= PASS else "wrong",
        uses=[
            Use(graph.speech_skill(word), word.hanzi, passed=grade >= PASS),
            *_tone_uses(word, scored.tones),
            *_sound_uses(scored, fixes),
        ],
        findings=findings,
        help=int(helped),
        layers={"phonological": "wrong" if findings else "right"},
        evidence=_evidence(scored),
    )
    turn.write(reviews.add, word, SPOKEN_PHRASES)
    turn.write(reviews.grade, word, pronunciation=grade, attempt=attempt, modality="speaking")
    turn.session.undo = Undo(attempt=attempt, what=word.hanzi)
    return attempt


def _note_voice(record: Record, level: float) -> None:
    learners.note_voice_level(record.db, record.learner, level)


async def _picture(turn: Turn, heard: Hearing) -> str | None:
    with suppress(OSError, BackendFailed):
        return await turn.attach("pitch.png", await worker.MEDIA.run(pictures.pitch, heard))
    return None


def _fix_text(turn: Turn, word: Word, fix: Fix) -> str:
    drill = drill_text(fix.drill, word.hanzi, courses.of_text(word.hanzi).phrases.times)
    pair = " / ".join(turn.display.word(other) for other in map(turn.lexicon.get, fix.pair) if other)
    text = tr(
        "{word}: {evidence}. {advice}\nDrill: {drill}",
        word=turn.display.part_of(word.hanzi, fix.word),
        evidence=fix.evidence,
        advice=fix.advice,
        drill=turn.display.inline(drill, within=word.hanzi),
    )
    return joined("\n", [text, tr("Compare: {pair}", pair=pair) if pair else ""])


def _playable(turn: Turn, word: Word, fix: Fix) -> Fix:
    """A drill on a lone character with several readings is on a word that has the reading meant here."""
    readings = {spoken.character: f"{spoken.base}{spoken.written}" for spoken in spoken_form(turn, word)}
    steps = [Repeat(text, 1) for text in (*fix.pair, *fix.pair)]
    for step in fix.drill:
        played = carriers.carrier(turn.lexicon, step.text, readings.get(step.text, ""))
        steps.append(step._replace(text=played))
    return fix._replace(drill=steps)


def _show_fixes(turn: Turn, word: Word, fixes: Sequence[Fix]) -> None:
    stored = [StoredFix(text=_fix_text(turn, word, fix), drill=_playable(turn, word, fix).drill) for fix in fixes]
    key = FIXES.keep(turn, stored)
    paragraphs = [fix.text for fix in stored[:FIXES_SHOWN]]
    if len(paragraphs) == 1:
        labels = [tr("Play the drill")]
        homework = tr("Homework, 30 seconds: the drill, once.")
    else:
        labels = [tr("Play drill {number}", number=number + 1) for number in range(len(paragraphs))]
        homework = tr("Homework, 30 seconds: the first drill, once.")
    buttons = []
    if turn.services.speech.synthesiser.available:
        buttons = [(label, f"/drill {key} {number}") for number, label in enumerate(labels)]
    if contrast := next(filter(None, (fix.contrast for fix in fixes[:FIXES_SHOWN])), None):
        buttons.append((tr("Practise {pair}", pair=BY_ID[contrast].name), f"/sounds {contrast}"))
    if len(fixes) > FIXES_SHOWN:
        buttons.append((tr("One more fix"), f"/drill {key} {FIXES_SHOWN} text"))
    if not fixes[0].optional:
        paragraphs.append(homework)
    turn.say("\n\n".join(paragraphs), buttons, role="feedback")
