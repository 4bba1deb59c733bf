import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.coaching.assessed import coach
from engine.coaching.tones import with_tones
from engine.speech.assessment import parse
from engine.speech.tones.verdicts import ToneResult, tone_grade
from tests.loopback.speech import assessed, word
from tests.support.data import DATA, needs_data

WORKED = "你好我叫Josh.你叫什么?"


def coached(reference, *words, tones=(), **overall):
    return coach(parse(json.dumps(assessed(*words, **overall)), reference), tones)


def drill(fix):
    return [(step.text, step.times) for step in fix.drill]


def test_the_worked_case():
    words = [
        word("你好", 90, phonemes=[("ni 3", 90), ("hao 3", 90)]),
        word("我", 69, phonemes=[("wo 3", 69)]),
        word("叫", 54, "Mispronunciation", [("jiao 4", 54)]),
        word("Josh", 30, "Mispronunciation"),
        word("你", 95),
        word("叫", 92),
        word("什么", 88),
    ]
    coaching = coached(WORKED, *words, accuracy=78, completeness=86, fluency=96, pronunciation=83.2)
    first, second = coaching.fixes
    assert coaching.headline == "Pronunciation 83, accuracy 78, completeness 86, fluency 96. Focus: accuracy."
    assert drill(first) == [("叫", 5), ("我叫", 3), (WORKED, 2)]
    assert "jiào is falling" in first.advice
    assert drill(second) == [("我", 5), ("我叫", 3), (WORKED, 2)]
    assert "tone" not in second.advice
    assert "mispronounced" not in second.evidence
    assert "Josh" not in "".join(fix.word + fix.evidence + fix.advice for fix in coaching.fixes)


def test_omissions_and_insertions_come_first_and_have_no_score():
    words = word("我", 50, "Mispronunciation"), word("很", 0, "Omission"), word("啊", 97, "Insertion"), word("忙", 90)
    coaching = coached("我很忙", *words, pronunciation=60)
    omission, insertion, third = coaching.fixes
    assert (coaching.focus, third.word) == ("coverage", "我")
    assert drill(omission) == [("我很", 3), ("很忙", 3), ("我很忙", 2)]
    assert omission.evidence == "skipped"
    assert [step.slow for step in insertion.drill] == [True, False]


def test_focus_and_praise():
    coaching = coached("我很忙", word("我", 96), word("很", 93), word("忙", 99), fluency=70)
    assert coaching.focus == "rhythm"
    assert [(fix.word, fix.optional) for fix in coaching.fixes] == [("很", True)]


def test_advice_gives_the_tone_after_sandhi_and_none_without_a_digit():
    (fix,) = coached("你好", word("你好", 50, "Mispronunciation", [("ni 3", 30), ("hao 3", 70)]), tones=[2, 3]).fixes
    assert "ní is rising" in fix.advice
    (bare,) = coached("你好", word("你好", 50, "Mispronunciation"), tones=[2, 3]).fixes
    assert "tone" not in bare.advice


def test_evenly_low_scores_blame_no_single_sound():
    coaching = coached(
        "我很忙", *(word(text, score, "Mispronunciation") for text, score in zip("我很忙", (41, 43, 44), strict=True))
    )
    assert not coaching.fixes
    assert "quieter" in coaching.notes[0]
    (fix,) = coached("你好", word("你好", 50, "Mispronunciation", [("ni 3", 49), ("hao 3", 51)])).fixes
    assert "weakest" not in fix.evidence


@pytest.mark.parametrize(
    "reply", [assessed(word("你好", 0, "Omission"), accuracy=0), assessed(), {"RecognitionStatus": "NoMatch"}, {}]
)
def test_an_unusable_result_asks_for_a_retry(reply):
    coaching = coach(parse(json.dumps(reply), "你好"))
    assert coaching.retry
    assert not coaching.fixes


def test_one_word_is_graded_by_accuracy():
    assert parse(json.dumps(assessed(word("马", 54), accuracy=54, pronunciation=10.8)), "马").grading_score == 54


def tones(*verdicts):
    return [
        ToneResult(
            syllable="ma",
            character="妈",
            expected=1,
            heard=2 if v == "wrong" else None,
            confidence=0.99,
            verdict=v,
            word=i,
        )
        for i, v in enumerate(verdicts)
    ]


def test_tone_grades():
    cases = [("ok", "ok"), ("ok", "wrong"), ("wrong", "wrong"), ("unsure", "unsure"), ("ok", "unsure")]
    assert [tone_grade(tones(*case)) for case in cases] == [4, 2, 1, None, None]


def test_the_scorer_speaks_of_tones_only_and_outranks_azure():
    alone = with_tones(None, "妈妈", tones("wrong", "unsure"))
    assert "tones only" in alone.headline
    assert "I heard tone 2" in alone.fixes[0].evidence
    assert "not sure" in alone.notes[0]
    beside = with_tones(coached("妈妈", word("妈妈", 99)), "妈妈", tones("wrong", "ok"))
    assert [fix.error_type for fix in beside.fixes] == ["Tone"]


@needs_data
def test_published_replies():
    parsed = {path.stem: parse(path.read_text(encoding="utf-8"), "x") for path in (DATA / "azure").glob("*.json")}
    assert {name for name, one in parsed.items() if not one.usable} == {
        name for name in parsed if "excerpt" in name or "silence" in name or "omitted" in name
    }
    assert [unit.name for unit in parsed["zh_rest_nihao"].words[0].phonemes] == ["ni 3", "hao 3"]
    assert "prosody 88" in coach(parsed["en_rest_docs_prosody"]).headline
    assert parsed["en_sdk_mispronounced_nbest"].words[0].phonemes[0].alternatives[0] == "ow"


KEYS = (
    "NBest Words Word Phonemes Phoneme Syllables Grapheme PronunciationAssessment AccuracyScore PronScore ErrorType"
    " Feedback Prosody Break ErrorTypes NBestPhonemes"
)
LEAVES = (
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers(-5, 200)
    | st.sampled_from(["Omission", "Mispronunciation", "ni 3", "你", ""])
)
JSON = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
)


@given(
    st.lists(
        st.dictionaries(st.sampled_from(KEYS.split()), JSON).map(lambda fields: {"Word": "你", **fields}) | JSON,
        max_size=4,
    )
)
def test_any_json_is_coached_without_a_crash(words):
    coaching = coach(parse(json.dumps({"NBest": [{"AccuracyScore": 50, "Words": words}]}), "你好"), [2, 3])
    assert len(coaching.fixes) <= 3
    assert bool(coaching.retry) != bool(coaching.headline)
