"""Judge a Mandarin sentence, whether it came as characters, as pinyin or from a recogniser."""

import re
from collections.abc import Set

from engine.checking import mandarin
from engine.checking.findings import Finding, apply
from engine.checking.mandarin import with_readings
from engine.checking.target import diagnose
from engine.content.patterns import normalise
from engine.courses.judging import Evaluation, Said, Target, conclude, most_important
from engine.lexicon import numbers, pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.lexicon import Lexicon
from engine.lexicon.sandhi import speak
from engine.lexicon.typed import Characters, as_characters
from engine.lexicon.words import HAN_RUN, has_han, only_han
from engine.wording import tr

DOUBTFUL_CONFIDENCE = 0.6


def read(lexicon: Lexicon, said: Said, target: Target) -> Characters:
    """The answer in simplified characters."""
    expected = _expected_words(lexicon, target)
    characters = as_characters(lexicon, said.text, expected)
    if characters.from_pinyin and _sounds(lexicon, characters.text) == _sounds(lexicon, target.answer):
        characters = _spelt_as(characters, target.answer)
    if target.accepts(characters.text):
        return characters
    if characters.from_pinyin:
        # Right syllables with wrong tones are the right words, badly spelt.
        toneless = as_characters(lexicon, said.text, expected, tones=False)
        return toneless if target.accepts(toneless.text) else characters
    if re.search("[0-9]", said.text):
        for way in numbers.ways_to_say(characters.text):
            if target.accepts(way):
                return Characters(way, [(0, len(said.text))] * len(way), from_pinyin=False)
    if said.spoken:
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


def _with_synonyms(lexicon: Lexicon, text: str, target: Target) -> Target:
    """A task that is after a meaning also takes another word for the same thing, as 水饺 for 饺子."""
    if target.accepts(text) or not any("*" in pattern for pattern in target.accept):
        return target
    reworded = text
    for word in sorted(_expected_words(lexicon, target)):
        for synonym in lexicon.synonyms(word):
            if len(synonym) > 1 and word not in reworded:
                reworded = reworded.replace(synonym, word)
    if reworded == text or not target.accepts(reworded):
        return target
    return target.model_copy(update={"accept": [*target.accept, f"*{normalise(text)}*"]})


def judge_sentence(lexicon: Lexicon, said: Said, target: Target) -> Evaluation:
    characters = read(lexicon, said, target)
    target = _with_synonyms(lexicon, characters.text, target)
    findings = [] if said.doubtful else _findings(lexicon, said, characters, target)
    judged = conclude(characters.text, target, findings)
    shown = [_in_typed_text(finding, said.text, characters) for finding in judged.findings]
    layers = judged.layers
    if characters.from_pinyin and target.accepts(characters.text):
        wrong_tones = _typed_tones(lexicon, said.text, characters)
        if wrong_tones is not None:
            layers.setdefault("phonological", "wrong" if wrong_tones else "right")
            shown = most_important([*shown, *wrong_tones])
    return judged._replace(findings=shown, layers=layers)


def _findings(lexicon: Lexicon, said: Said, characters: Characters, target: Target) -> list[Finding]:
    text = characters.text
    if target.is_model_answer(text):
        return []
    found = mandarin.check(lexicon, text)
    if target.answer and not any(finding.is_correction for finding in found):
        found = _with_slip_against_target(lexicon, text, target, found)
    if characters.from_pinyin or said.spoken:
        found = [finding for finding in found if not _sounds_the_same(lexicon, finding)]
    found = with_readings(lexicon, text, found)
    if characters.from_pinyin and not target.accepts(apply(text, found)):
        # The characters are our guess at the pinyin, and only the task can confirm it.
        found = [_doubted(finding) for finding in found]
    return found


def _with_slip_against_target(lexicon: Lexicon, text: str, target: Target, suggestions: list[Finding]) -> list[Finding]:
    """Where the rules correct nothing, a comparison with the model answer may."""
    slip = diagnose(lexicon, text, target.answer, target.grammar, target.accepts_exactly)
    if slip is None:
        return suggestions
    if not target.accepts(text):
        return [slip] if slip.is_correction or not suggestions else suggestions
    if not suggestions and _is_telling(lexicon, slip):
        return [_doubted(slip)]
    return suggestions


def _is_telling(lexicon: Lexicon, slip: Finding) -> bool:
    """Whether an answer that gets the meaning across differs from ours by a typical slip, not by choice of words."""
    if slip.rule == "task-order":
        moves_freely = any(token.word and token.word.pos in ("t", "x") for token in analyse(lexicon, slip.evidence))
        return not moves_freely and "，" not in slip.evidence
    adds_or_drops = slip.evidence in slip.replacement or slip.replacement in slip.evidence
    listed_swap = not adds_or_drops and not slip.rule.startswith("task-")
    return slip.is_correction or listed_swap or _sounds_the_same(lexicon, slip)


def _doubted(finding: Finding) -> Finding:
    confidence = min(finding.confidence, DOUBTFUL_CONFIDENCE)
    return finding.model_copy(update={"confidence": confidence, "authority": "provisional"})


def _sounds(lexicon: Lexicon, text: str) -> str:
    if text == "地":
        return "de"
    sounds = pinyin.toneless(" ".join(token.reading for token in analyse(lexicon, text)))
    return sounds.replace("dei", "de") or text


def _sounds_the_same(lexicon: Lexicon, finding: Finding) -> bool:
    return _sounds(lexicon, finding.evidence) == _sounds(lexicon, finding.replacement)


def _in_typed_text(finding: Finding, typed: str, characters: Characters) -> Finding:
    start, _ = characters.spans[finding.start]
    _, end = characters.spans[finding.end - 1]
    return finding.model_copy(update={"start": start, "end": end, "evidence": typed[start:end]})


def _typed_tones(lexicon: Lexicon, typed: str, characters: Characters) -> list[Finding] | None:
    """Wrong tones in a sentence typed in pinyin, or None if it has no tones to judge. Missing ones pass here."""
    tokens = analyse(lexicon, characters.text)
    places = [min(token.start + i, token.end - 1) for token in tokens for i in range(len(token.reading.split()))]
    findings = []
    any_tone = False
    for place, spoken in zip(places, speak(tokens), strict=True):
        start, end = characters.spans[place]
        syllables = pinyin.parse(typed[start:end])
        if not syllables or not syllables[0].tone:
            continue
        any_tone = True
        word = tokens[spoken.word].word
        alone = {pinyin.tone(reading.pinyin) for reading in lexicon.readings(spoken.character)}
        if word and syllables[0].tone not in {pinyin.NEUTRAL, spoken.written, *spoken.allowed, *alone}:
            findings.append(tone_finding(typed, start, end, f"{spoken.base}{spoken.written}", word.id))
    return findings if any_tone else None


def tones_in_doubt(lexicon: Lexicon, transcript: str, meant: str) -> list[tuple[str, str]]:
    """Each syllable that a recogniser wrote as another character in another tone, with the one that was meant.

    It proves nothing, since a recogniser also errs.
    """
    if len(only_han(transcript)) != len(only_han(meant)):
        return []
    heard, wanted = (speak(analyse(lexicon, only_han(text))) for text in (transcript, meant))
    doubts = []
    for one, other in zip(heard, wanted, strict=False):
        is_a_homophone = one.character != other.character and one.base == other.base
        could_be_right = {one.written, pinyin.NEUTRAL} & {other.written, *other.allowed}
        if is_a_homophone and not could_be_right and one.written != pinyin.NEUTRAL:
            doubts.append((f"{one.base}{one.written}", f"{other.base}{other.written}"))
    return doubts


def tone_finding(typed: str, start: int, end: int, wanted: str, skill: str) -> Finding:
    syllable = pinyin.mark(wanted)
    if pinyin.tone(wanted) == pinyin.NEUTRAL:
        why = tr("{syllable} has the neutral tone.", syllable=syllable)
    else:
        why = tr("{syllable} has tone {tone}.", syllable=syllable, tone=pinyin.tone(wanted))
    return Finding(
        layer="phonological",
        start=start,
        end=end,
        evidence=typed[start:end],
        replacement=syllable,
        rule="dictionary-tone",
        why=why,
        skill=skill,
        confidence=1,
        authority="verified",
    )
