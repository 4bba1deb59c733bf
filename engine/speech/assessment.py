"""Azure's pronunciation assessment, read from either of its JSON shapes."""

import json
import re
from collections import Counter
from typing import Any

from pydantic import BaseModel

from engine.errors import BackendFailed
from engine.lexicon.words import only_han

BREAK_CONFIDENCE = 0.75
_PUNCTUATION = re.compile("[,.;:!?，。；：！？、]")


class Unit(BaseModel):
    """A phoneme or a syllable."""

    name: str
    accuracy_score: float | None
    # What Azure says that it may have heard instead.
    alternatives: list[str] = []


class AssessedWord(BaseModel):
    """One word's score and error type."""

    word: str
    accuracy_score: float | None
    error_type: str = "None"
    syllables: list[Unit] = []
    phonemes: list[Unit] = []
    prosody_errors: list[str] = []


class Overall(BaseModel):
    """The scores of the whole recording."""

    accuracy_score: float | None = None
    fluency_score: float | None = None
    completeness_score: float | None = None
    pronunciation_score: float | None = None
    prosody_score: float | None = None


class Assessment(BaseModel):
    """Azure's judgement of a recording against its text."""

    reference_text: str
    transcript_text: str = ""
    status: str = "Success"
    overall: Overall = Overall()
    words: list[AssessedWord] = []

    @property
    def usable(self) -> bool:
        """Silence and a different phrase come back as a success in which every word is omitted."""
        said = any(word.error_type not in ("Omission", "Insertion") for word in self.words)
        return self.status == "Success" and self.overall.accuracy_score is not None and said

    def covers(self, reference: str) -> bool:
        """Whether every word of the reference is either scored or marked as left out."""
        judged = [word for word in self.words if word.accuracy_score is not None or word.error_type == "Omission"]
        returned = "".join(word.word for word in judged if word.error_type != "Insertion")
        return not _letters(reference) - _letters(returned)

    @property
    def grading_score(self) -> float | None:
        """On one word, fluency and completeness drag the overall score far below what was heard."""
        one_word = sum(word.error_type != "Insertion" for word in self.words) == 1
        if one_word or self.overall.pronunciation_score is None:
            return self.overall.accuracy_score
        return self.overall.pronunciation_score


def _letters(text: str) -> Counter[str]:
    """Latin words in a Mandarin phrase are never scored."""
    return Counter(only_han(text) or filter(str.isalpha, text.lower()))


def _object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _objects(value: Any) -> list[dict[str, Any]]:
    """The SDK nests scores under `PronunciationAssessment`, and REST does not."""
    listed = value if isinstance(value, list) else []
    return [item | _object(item.get("PronunciationAssessment")) for item in listed if isinstance(item, dict)]


def _score(value: Any) -> float | None:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and 0 <= value <= 100 else None


def _text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def _phoneme(fields: dict[str, Any]) -> Unit:
    name = _text(fields.get("Phoneme"))
    ranked = [_text(other.get("Phoneme")) for other in _objects(fields.get("NBestPhonemes"))]
    likelier = ranked[: ranked.index(name)] if name in ranked else ranked
    return Unit(name=name, accuracy_score=_score(fields.get("AccuracyScore")), alternatives=likelier)


def _syllable(fields: dict[str, Any]) -> Unit:
    return Unit(name=_text(fields.get("Grapheme")), accuracy_score=_score(fields.get("AccuracyScore")))


def _prosody_errors(fields: dict[str, Any], after_punctuation: bool) -> list[str]:
    """A break is the one before the word. It comes as a confidence, and each kind makes sense in one place only."""
    prosody = _object(_object(fields.get("Feedback")).get("Prosody"))
    errors = []
    for part in ("Break", "Intonation"):
        kinds = _object(prosody.get(part)).get("ErrorTypes")
        if isinstance(kinds, list):
            errors += [_text(kind) for kind in kinds if kind != "None"]
    kind = "MissingBreak" if after_punctuation else "UnexpectedBreak"
    confidence = _score(_object(_object(prosody.get("Break")).get(kind)).get("Confidence"))
    if (confidence or 0) > BREAK_CONFIDENCE and kind not in errors:
        errors.append(kind)
    return errors


def _words(listed: list[dict[str, Any]], reference: str) -> list[AssessedWord]:
    words = []
    rest = reference.lower()
    for fields in listed:
        if text := _text(fields.get("Word")):
            between, found, after = rest.partition(text.lower())
            is_placed = bool(found) and fields.get("ErrorType") != "Insertion"
            words.append(_word(fields, after_punctuation=is_placed and _PUNCTUATION.search(between) is not None))
            rest = after if is_placed else rest
    return words


def _word(fields: dict[str, Any], after_punctuation: bool) -> AssessedWord:
    return AssessedWord(
        word=_text(fields.get("Word")),
        accuracy_score=_score(fields.get("AccuracyScore")),
        error_type=_text(fields.get("ErrorType")) or "None",
        syllables=[_syllable(syllable) for syllable in _objects(fields.get("Syllables"))],
        phonemes=[_phoneme(phoneme) for phoneme in _objects(fields.get("Phonemes"))],
        prosody_errors=_prosody_errors(fields, after_punctuation),
    )


def parse(reply: str, reference: str) -> Assessment:
    try:
        body = _object(json.loads(reply))
    except (ValueError, RecursionError):
        raise BackendFailed("Azure sent a reply that is not JSON.") from None
    best = next(iter(_objects(body.get("NBest"))), {})
    status = body.get("RecognitionStatus", "Success")
    overall = Overall(
        accuracy_score=_score(best.get("AccuracyScore")),
        fluency_score=_score(best.get("FluencyScore")),
        completeness_score=_score(best.get("CompletenessScore")),
        pronunciation_score=_score(best.get("PronScore")),
        prosody_score=_score(best.get("ProsodyScore")),
    )
    return Assessment(
        reference_text=reference,
        transcript_text=_text(body.get("DisplayText")) or _text(best.get("Display")),
        status="Success" if status in (0, "Success") else str(status),
        overall=overall,
        words=_words(_objects(best.get("Words")), reference),
    )
