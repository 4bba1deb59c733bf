import pytest

from engine.checking import mandarin
from engine.checking.findings import corrected
from engine.practice.evaluation import Said, Target, evaluate


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("我不有书", "我没有书"),
        ("我有二个朋友", "我有两个朋友"),
        ("我有二個朋友", "我有兩個朋友"),
        ("我是很忙", "我是很忙"),
    ],
)
def test_the_checker(lexicon, text, fixed):
    assert corrected(text, mandarin.check(lexicon, text)) == fixed
    assert len(mandarin.rule_book().families) >= 50


@pytest.mark.parametrize(
    "text", ["我是学生。", "我是学生.", "我是學生", "wo3 shi4 xue2sheng5", "Wǒ shì xuéshēng!", "woshixuesheng"]
)
def test_a_right_answer_is_simply_right(lexicon, text):
    judged = evaluate(lexicon, Said(text), Target(answer="我是学生"))
    assert (judged.outcome, judged.findings) == ("right", [])


def test_layers_are_judged_apart_and_evidence_is_what_was_typed(lexicon):
    toned = evaluate(lexicon, Said("wo3 mei2you3 shu4"), Target(answer="我没有书"))
    assert (toned.layers["grammatical"], toned.layers["phonological"], toned.findings[0].evidence) == (
        "right",
        "wrong",
        "shu4",
    )
    wrong = evaluate(lexicon, Said("wo bu you shu"), Target(answer="我没有书"))
    assert (wrong.outcome, wrong.findings[0].evidence) == ("wrong", "bu")


def test_the_unforeseen_and_the_doubtfully_heard_are_never_wrong(lexicon):
    assert evaluate(lexicon, Said("我一本书也没有"), Target(answer="我没有书")).outcome == "unsure"
    assert evaluate(lexicon, Said("我不有书", spoken=True, doubtful=True), Target(answer="我没有书"))[:2] == (
        "unsure",
        [],
    )
    assert evaluate(lexicon, Said("我不要咖啡"), Target(answer="我要咖啡", accept=["*咖啡*"])).outcome != "right"
