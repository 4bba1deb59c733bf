import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.checking import mandarin
from engine.checking.findings import Finding
from engine.content import library
from engine.practice import attempts
from engine.practice.ladder import Rung, gives_away, next_rung
from engine.practice.load import Load
from engine.practice.records import InteractionContract, LearnerAttempt


@given(
    st.lists(
        st.fixed_dictionaries({name: st.booleans() for name in ("asked", "guessing", "uncertain")}),
        min_size=4,
        max_size=4,
    )
)
def test_repair_always_ends(steps):
    rung = Rung.NONE
    for step in steps:
        rung, before = next_rung(rung, **step), rung
        assert rung > before or rung == Rung.CORRECTION
        assert rung == min(before + 1, Rung.CORRECTION) or any(step.values())
    assert rung == Rung.CORRECTION


@pytest.mark.parametrize(
    "hint", ["Say 我没有书", "我沒有書！", "Try wǒ méiyǒu shū.", "wo3 mei2 you3 shu1", "wo meiyou shu"]
)
def test_a_hint_with_the_answer_is_recognised(lexicon, hint):
    assert gives_away(lexicon, hint, ["我没有书。"])
    assert not gives_away(lexicon, "Look at your word for not, you see?", ["我没有书。", "有"])


@given(
    st.text("我不有书ab", max_size=6),
    st.integers(-2, 7),
    st.integers(-2, 7),
    st.text("我不有书", max_size=2),
    st.sampled_from(["verified", "provisional"]),
)
def test_every_claim_has_evidence_and_a_follow_up(answer, start, end, evidence, authority):
    attempt = LearnerAttempt(
        id="1", contract=InteractionContract(mode="free", evaluation="", success=""), answer=answer, outcome="wrong"
    )
    findings = [
        Finding(
            layer="lexical",
            start=start,
            end=end,
            evidence=quoted,
            replacement="",
            rule="bu-you",
            why="",
            confidence=1,
            authority=authority,
        )
        for quoted in (evidence, answer[start:end])
    ]
    made = attempts.claims_for(attempt, findings, 0)
    assert bool(made) == bool(start >= 0 and answer[start:end])
    for claim in made:
        assert claim.evidence
        assert claim.evidence == answer[claim.start : claim.end]
        assert claim.next_action
        assert claim.validation_task.endswith(claim.skill_id)


async def test_every_family_of_errors_can_be_retested(chat):

    assert all(
        family.skill in library.grammar() or family.practice for family in mandarin.rule_book().families.values()
    )


def test_load_limits():
    assert [
        Load(*load).allowed for load in ((2, 1, False), (0, 1, True), (3, 0, False), (0, 2, False), (1, 1, True))
    ] == [True, True, False, False, False]
