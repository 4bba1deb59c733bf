"""Judge a sentence, layer by layer. What the rules cannot place is unsure, never wrong."""

import re
from collections.abc import Set
from typing import NamedTuple

from pydantic import BaseModel

from engine.checking import languages
from engine.checking.findings import Finding, Layer, apply
from engine.checking.target import diagnose
from engine.content import library
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import speak
from engine.lexicon.typed import Characters, as_characters
from engine.lexicon.words import HAN_RUN, has_han, only_han
from engine.practice import patterns
from engine.practice.load import MAX_CORRECTIONS
from engine.practice.records import Outcome, Verdict

DOUBTFUL_CONFIDENCE = 0.6


class Target(BaseModel):
    answer: str
    accept: list[str] = []
    grammar: str = ""
    language: str = "zh"

    def accepts(self, text: str) -> bool:
        return patterns.matches(self.accept, self.answer, text)

    def accepts_exactly(self, text: str) -> bool:
        return patterns.matches([p for p in self.accept if not patterns.is_loose(p)], self.answer, text)


class Said(NamedTuple):
    """A learner's words. A `doubtful` transcript may not be what they said, so it yields no claim."""

    text: str
    spoken: bool = False
    doubtful: bool = False


class Evaluation(NamedTuple):
    """`reading` is the answer in simplified characters, and `fixed` is that with the corrections made."""

    outcome: Outcome
    findings: list[Finding]
    layers: dict[Layer, Verdict]
    reading: str
    fixed: str


def read(lexicon: Lexicon, said: Said, target: Target) -> Characters:
    if target.language != "zh":
        return Characters(said.text, [(i, i + 1) for i in range(len(said.text))], False)
    expected = _expected_words(lexicon, target)
    characters = as_characters(lexicon, said.text, expected)
    if characters.from_pinyin and _sounds(lexicon, characters.text) == _sounds(lexicon, target.answer):
        characters = _spelt_as(characters, target.answer)
    if characters.from_pinyin and not target.accepts(characters.text):
        # Right syllables with wrong tones are the right words, badly spelt.
        toneless = as_characters(lexicon, said.text, expected, tones=False)
        return toneless if target.accepts(toneless.text) else characters
    if said.spoken and not target.accepts(characters.text):
        # A recogniser picks among homophones blindly, so hear the sounds again with the task in mind.
        sounds = " ".join(token.reading or token.text for token in analyse(lexicon, said.text))
        again = as_characters(lexicon, sounds, expected)
        if len(again.text) == len(characters.text) and target.accepts(again.text):
            return characters._replace(text=again.text)
    return characters


def _spelt_as(characters: Characters, answer: str) -> Characters:
    """Pinyin that sounds like the model answer is the model answer, whichever homophones were guessed."""
    wanted = list(only_han(answer))
    if len(wanted) != len(only_han(characters.text)):
        return characters
    return characters._replace(text="".join(wanted.pop(0) if has_han(guess) else guess for guess in characters.text))


def _expected_words(lexicon: Lexicon, target: Target) -> Set[str]:
    runs = [target.answer, *HAN_RUN.findall(" ".join(target.accept))]
    return {token.simplified for token in analyse(lexicon, " ".join(dict.fromkeys(runs))) if token.reading}


def evaluate(lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
    """With no model answer in `target`, the sentence is only checked for errors."""
    characters = read(lexicon, said, target)
    text = characters.text
    accepted = target.accepts(text)
    findings = [] if said.doubtful else _findings(lexicon, said, characters, target, accepted)
    wrong = {finding.layer for finding in findings if finding.is_correction}
    assessed: list[Layer] = ["lexical", "grammatical", "syntactic"]
    layers: dict[Layer, Verdict] = dict.fromkeys(assessed[: 3 if target.accepts_exactly(text) else accepted], "right")
    toned = _typed_tones(lexicon, said.text, characters) if accepted and characters.from_pinyin else None
    if toned is not None:
        layers["phonological"] = "wrong" if toned else "right"
    layers |= dict.fromkeys(wrong, "wrong")
    fixed = apply(text, [finding for finding in findings if finding.is_correction])
    placed = [_in_typed_text(finding, said.text, characters) for finding in findings]
    shown = sorted([*placed, *(toned or [])], key=lambda finding: not finding.is_correction)[:MAX_CORRECTIONS]
    return Evaluation("wrong" if wrong else "right" if accepted else "unsure", shown, layers, text, fixed)


def _findings(lexicon: Lexicon, said: Said, characters: Characters, target: Target, accepted: bool) -> list[Finding]:
    text = characters.text
    if target.answer and patterns.normalise(text) == patterns.normalise(target.answer):
        return []
    found = languages.check(lexicon, target.language, text, said.spoken)
    if target.language != "zh":
        return found
    if target.answer and not any(finding.is_correction for finding in found):
        slip = diagnose(lexicon, text, target.answer, target.grammar, target.accepts_exactly)
        if slip and not accepted:
            found = [slip] if slip.is_correction or not found else found
        elif slip and _is_telling(lexicon, slip):
            found = found or [_doubted(slip)]
    if characters.from_pinyin or said.spoken:
        found = [f for f in found if _sounds(lexicon, f.evidence) != _sounds(lexicon, f.replacement)]
    if characters.from_pinyin and not target.accepts(apply(text, found)):
        # The characters are our guess at the pinyin, and only the task can confirm it.
        found = [_doubted(finding) for finding in found]
    return found


def _is_telling(lexicon: Lexicon, slip: Finding) -> bool:
    """Whether an answer that gets the meaning across differs from ours by a typical slip, not by choice of words."""
    if slip.rule == "task-order":
        return (
            not any(token.word and token.word.pos in ("t", "x") for token in analyse(lexicon, slip.evidence))
            and "，" not in slip.evidence
        )
    swapped = (
        slip.evidence not in slip.replacement
        and slip.replacement not in slip.evidence
        and not slip.rule.startswith("task-")
    )
    return slip.is_correction or swapped or _sounds(lexicon, slip.evidence) == _sounds(lexicon, slip.replacement)


def _doubted(finding: Finding) -> Finding:
    return finding.model_copy(
        update={"confidence": min(finding.confidence, DOUBTFUL_CONFIDENCE), "authority": "provisional"}
    )


def _sounds(lexicon: Lexicon, text: str) -> str:
    sounds = pinyin.toneless(" ".join(token.reading for token in analyse(lexicon, text)))
    return "de" if text == "地" else sounds.replace("dei", "de") or text


def _in_typed_text(finding: Finding, typed: str, characters: Characters) -> Finding:
    start, end = characters.spans[finding.start][0], characters.spans[finding.end - 1][1]
    return finding.model_copy(update={"start": start, "end": end, "evidence": typed[start:end]})


def _typed_tones(lexicon: Lexicon, typed: str, characters: Characters) -> list[Finding] | None:
    """Wrong tones in a sentence typed in pinyin, or None if it has no tones to judge. Missing ones pass here."""
    tokens = analyse(lexicon, characters.text)
    places = [min(token.start + i, token.end - 1) for token in tokens for i in range(len(token.reading.split()))]
    findings, any_tone = [], False
    for place, spoken in zip(places, speak(tokens), strict=True):
        start, end = characters.spans[place]
        syllable, word = next(iter(pinyin.parse(typed[start:end]) or []), None), tokens[spoken.word].word
        any_tone = any_tone or bool(syllable and syllable.tone)
        possible = {
            pinyin.NEUTRAL,
            *spoken.allowed,
            *(pinyin.tone(w.pinyin) for w in lexicon.readings(spoken.character)),
            spoken.written,
        }
        if syllable and syllable.tone and word and syllable.tone not in possible:
            findings.append(tone_finding(typed, start, end, f"{spoken.base}{spoken.written}", word.id))
    return findings if any_tone else None


def tone_finding(typed: str, start: int, end: int, wanted: str, skill: str) -> Finding:
    tone = pinyin.tone(wanted)
    return Finding(
        layer="phonological",
        start=start,
        end=end,
        evidence=typed[start:end],
        replacement=pinyin.mark(wanted),
        rule="dictionary-tone",
        why=f"{pinyin.mark(wanted)} has {'the neutral tone' if tone == pinyin.NEUTRAL else f'tone {tone}'}.",
        skill=skill,
        confidence=1,
        authority="verified",
    )


def forms_in(text: str) -> list[str]:
    """The grammar points that a simplified text uses."""
    sentences = re.findall(r"[^。！？!?\n]+[。！？!?]?", text) if has_han(text) else []
    return [point.id for point in library.grammar().values() if any(map(point.is_used_in, sentences))]
