"""Judge one recording of a phrase: coaching, a picture, claims and the pronunciation grade."""

import itertools
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.activities import sound
from bot.activities.session import Undo
from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.views import pictures
from bot.views import tones as tone_views
from bot.views.coaching import Coaching, Fix, coach
from engine.checking.findings import Finding, authority_of
from engine.errors import AuthFailed, BackendFailed
from engine.ids import digest
from engine.lexicon.analysis import Token, analyse
from engine.lexicon.sandhi import Spoken, speak
from engine.lexicon.words import Word
from engine.practice.records import InteractionContract, Outcome, Use
from engine.scheduling import reviews
from engine.scheduling.cards import SPOKEN_PHRASES
from engine.scheduling.memory import PASS, pronunciation_grade
from engine.skills import graph
from engine.speech.audio import BadAudio
from engine.speech.service import PHRASE_SECONDS, Scored
from engine.speech.tones.verdicts import Hearing, ToneResult, tone_grade
from engine.store import cache, events, learners
from engine.store.record import Record
from engine.worker import in_worker


class Spoke(NamedTuple):
    grade: int | None
    has_fixes: bool
    recognised: bool = False


def spoken_form(turn: Turn, word: Word) -> list[Spoken]:
    if not word.is_chinese:
        return []
    tokens = analyse(turn.lexicon, word.hanzi)
    in_context = " ".join(token.reading for token in tokens if token.reading)
    return speak(tokens if in_context == word.pinyin else [Token(word.hanzi, word.hanzi, 0, word.pinyin)])


async def judge_recording(turn: Turn, word: Word, note: Attachment, helped: bool = False) -> Spoke:
    """Raises BadAudio, and then nothing is graded."""
    target, usual = spoken_form(turn, word), learners.usual_voice_level(turn.record.db, turn.record.learner)
    scored = await turn.services.speech.score(
        await sound.receive(turn, note, PHRASE_SECONDS), word.hanzi, target, usual, turn.meter
    )
    coaching = _coaching(word, target, scored)
    if isinstance(scored.azure_problem, AuthFailed) and turn.is_admin:
        turn.say(str(scored.azure_problem))
    if coaching is None:
        compare = (
            "play both recordings and compare them" if turn.services.speech.synthesiser.available else "play it back"
        )
        turn.say(f"I can't score English sounds just now, so {compare}.")
        return Spoke(None, False)
    grade = _grade(scored)
    _record(turn, word, scored, coaching.fixes, grade, helped)
    picture = await _picture(turn, scored.hearing) if scored.hearing else None
    turn.say("\n".join([coaching.headline, *coaching.notes]), image=picture)
    _show_fixes(turn, word, coaching.fixes)
    return Spoke(
        grade, any(not fix.optional for fix in coaching.fixes), scored.hearing is not None or (grade or 0) >= PASS
    )


def _coaching(word: Word, target: list[Spoken], scored: Scored) -> Coaching | None:
    tones = scored.tones
    coaching = coach(scored.assessment, [syllable.tone for syllable in target], tones) if scored.assessment else None
    if coaching and coaching.retry:
        raise BadAudio("not_recognised", coaching.retry)
    return tone_views.with_tones(coaching, word.hanzi, tones) if tones else coaching


def _grade(scored: Scored) -> int | None:
    """Azure passes most wrong tones, so a wrong tone caps its grade."""
    by_tones = tone_grade(scored.tones)
    score = scored.assessment.grading_score if scored.assessment else None
    if score is None:
        return by_tones
    return min(pronunciation_grade(score), by_tones if by_tones is not None and by_tones < PASS else 5)


def _tone_uses(word: Word, tones: Sequence[ToneResult]) -> list[Use]:
    """A pair inside a word, or a phrase of two syllables, counts when both were judged."""
    uses = []
    for first, second in itertools.pairwise(tones):
        verdicts = {first.verdict, second.verdict}
        if (
            first.expected != 5
            and (first.word == second.word or len(tones) == 2)
            and ("wrong" in verdicts or "unsure" not in verdicts)
        ):
            pair = graph.pair_skill(3 if first.rule == "third" else first.expected, second.expected)
            uses.append(Use(pair, first.character + second.character, passed=verdicts == {"ok"}))
    return uses + [
        Use(graph.sandhi_skill(t.rule), word.hanzi, passed=t.verdict == "ok")
        for t in tones
        if t.rule and t.verdict != "unsure"
    ]


def _finding(word: Word, fix: Fix) -> Finding:
    return Finding(
        layer="phonological",
        start=0,
        end=0,
        evidence=fix.field,
        replacement=f"{fix.word}: {fix.evidence}",
        why=fix.advice,
        rule="pitch" if fix.error_type == "Tone" else f"azure-{fix.error_type.lower()}",
        skill=graph.speech_skill(word),
        confidence=fix.confidence,
        authority=authority_of("phonological", fix.confidence),
    )


def _evidence(scored: Scored) -> dict[str, object]:
    """`fields` names what a claim may cite."""
    tones, assessment = scored.tones, scored.assessment
    words = assessment.words if assessment else []
    return {
        "fields": [*(f"tones[{i}]" for i in range(len(tones))), *(f"words[{i}]" for i in range(len(words)))],
        "tones": [tone.model_dump() for tone in tones],
        "assessment": assessment and assessment.model_dump(),
    }


def _contract(turn: Turn, word: Word, scored: Scored) -> InteractionContract:
    return InteractionContract(
        mode="speak",
        target_skill=graph.speech_skill(word),
        allowed_input="voice",
        expected_output=word.hanzi,
        success="grade 3 or more",
        evaluation="+".join(["azure"] * bool(scored.assessment) + ["pitch"] * bool(scored.tones)),
        language=turn.preferences.course,
    )


def _record(turn: Turn, word: Word, scored: Scored, fixes: Sequence[Fix], grade: int | None, helped: bool) -> None:
    contract, evidence = _contract(turn, word, scored), _evidence(scored)
    findings = [_finding(word, fix) for fix in fixes if fix.confidence]
    if grade is None:
        attempt = turn.attempt(contract, word.hanzi, "unsure", evidence=evidence)
    else:
        uses = [Use(graph.speech_skill(word), word.hanzi, passed=grade >= PASS), *_tone_uses(word, scored.tones)]
        outcome: Outcome = "wrong" if grade < PASS else "partly" if findings else "right"
        layers = {"phonological": "wrong" if findings else "right"}
        attempt = turn.attempt(
            contract, word.hanzi, outcome, uses, findings, help=int(helped), layers=layers, evidence=evidence
        )
        turn.write(reviews.add, word, "" if turn.lexicon.by_id(word.id) else SPOKEN_PHRASES)
        turn.write(reviews.grade, word, pronunciation=grade, attempt=attempt, modality="speaking")
        turn.session.undo = Undo(attempt=attempt, what=word.hanzi)
    turn.write(
        events.append,
        "pronunciation_attempt",
        None,
        attempt,
        items=[word.id] if grade else [],
        modality="speaking",
        grade=grade,
    )
    if scored.hearing:
        turn.write(_note_voice, scored.hearing.level)


def _note_voice(record: Record, level: float) -> None:
    learners.note_voice_level(record.db, record.learner, level)


async def _picture(turn: Turn, hearing: Hearing) -> str | None:
    with suppress(OSError, BackendFailed):
        return turn.keep("outgoing", "pitch.png", await in_worker(pictures.pitch, hearing))
    return None


def _fix_text(turn: Turn, word: Word, fix: Fix) -> str:
    drill = tone_views.drill_text(fix.drill, word.hanzi, "×" if word.is_chinese else "x")
    return f"{turn.display.short(fix.word)}: {fix.evidence}. {fix.advice}\nDrill: {turn.display.inline(drill)}"


def _show_fixes(turn: Turn, word: Word, fixes: Sequence[Fix]) -> None:
    if not fixes:
        return
    texts = [_fix_text(turn, word, fix) for fix in fixes]
    key = "drill-" + digest("".join(texts))
    turn.write(
        cache.put,
        "exercise",
        key,
        json.dumps([{"text": text, "drill": fix.drill} for text, fix in zip(texts, fixes, strict=True)]),
    )
    shown = range(min(len(fixes), tone_views.FIXES_SHOWN))
    buttons = [(f"Play drill {i + 1}" if len(shown) > 1 else "Play the drill", f"/drill {key} {i}") for i in shown]
    buttons = buttons if turn.services.speech.synthesiser.available else []
    buttons += [("One more fix", f"/drill {key} {len(shown)} text")] * (len(fixes) > len(shown))
    homework = "" if fixes[0].optional else f"\n\nHomework, 30 seconds: the {'first ' * (len(shown) > 1)}drill, once."
    turn.say("\n\n".join(texts[i] for i in shown) + homework, buttons)
