"""The governed loop: claims, repair, transfer, states and authority."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.activities.tasks.choice import ChoiceTask
from bot.activities.tasks.produce import ProduceTask
from engine.checking import mandarin
from engine.checking.findings import Finding, corrected
from engine.errors import InvalidArgument
from engine.ids import grammar_id
from engine.practice import attempts, claims
from engine.practice.evaluation import Said, Target, evaluate
from engine.practice.ladder import Rung, gives_away, next_rung
from engine.practice.load import Load
from engine.practice.records import InteractionContract, LearnerAttempt, Use, ValidationEvent
from engine.reports.skills import skill_list, trace
from engine.skills import graph, states
from engine.store.record import DAY
from tests.support.chat import Chat
from tests.support.student import answer_rightly, finish

MEI_YOU = grammar_id("mei-you")


def sentence(answer, **more):
    return ProduceTask(cue="Say it.", target=Target(answer=answer, grammar="mei-you"), skill=MEI_YOU, **more)


def state(chat):
    return states.get(chat.record, MEI_YOU)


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


async def test_the_ladder_rises_a_rung_at_a_time(chat):
    await chat.put(sentence("我没有书。"))
    replies = [await chat.say(text) for text in ("我不有书", "我不有书啊", "我不有一本书", "我不有那本书")]
    assert (
        "Look again" in replies[0] and "___" in replies[1] and "in order" in replies[2] and "Correction" in replies[3]
    )
    assert ["我没有书" in reply for reply in replies] == [False, False, False, True]
    assert replies[3].activity is None


async def test_guessing_skips_a_rung_and_asking_skips_them_all(chat):
    await chat.put(sentence("我没有书。"), sentence("我没有钱。"))
    await chat.say("我不有书")
    assert "in order" in await chat.say("我不有书")
    assert "我没有书" in await chat.tap("Show answer")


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


async def test_a_claim_comes_back_and_closes_on_unaided_use(chat):
    chat.know_first(150)
    await chat.put(sentence("我没有书。"))
    await chat.say("我不有书")
    await chat.say("我没有书")
    assert [claim.status for claim in claims.of_skill(chat.record, MEI_YOU)] == ["open"]
    chat.wait(days=1)
    assert "earlier slip" in await chat.say("/review")
    assert (await finish(chat))[-1].skill == MEI_YOU
    assert [claim.status for claim in claims.of_skill(chat.record, MEI_YOU)] == ["closed"]


async def test_the_six_states_and_their_trace(chat):
    steps = [
        (sentence("我没有书。"), "partial"),
        (sentence("我没有书。"), "partial"),
        (sentence("他没有钱。"), "validated"),
        (sentence("我没有票。", scenario="train"), "transferred"),
        (sentence("我没有猫。"), "transferred"),
    ]
    assert state(chat) == "unknown"
    await chat.say("/grammar mei-you anyway")
    assert state(chat) == "seen"
    for task, expected in steps:
        await chat.put(task)
        await answer_rightly(chat)
        assert state(chat) == expected
    chat.wait(days=14)
    await chat.say("她没有狗")
    traced = trace(chat.record, MEI_YOU)
    assert [event["transfer"] for event in traced["validations"]] == [
        "substitute",
        "repeat",
        "substitute",
        "cross_scenario",
        "substitute",
        "spontaneous",
    ]
    assert (traced["state"], len(traced["attempts"]), traced["artifacts"][0]["validation_state"]) == (
        "retained",
        6,
        "validated",
    )
    assert {"skill_id": MEI_YOU, "state": "retained"}.items() <= next(
        row for row in skill_list(chat.record) if row["skill_id"] == MEI_YOU
    ).items()
    await chat.say("我不有狗")
    assert state(chat) == "transferred"


async def test_a_lesson_or_a_copy_does_not_validate(chat):
    for _ in range(2):
        await chat.say("/grammar mei-you anyway")
        await finish(chat)
    assert state(chat) == "partial"
    await chat.say("/word 没有")
    await chat.say(chat.app.lexicon.examples("没有")[0].text)
    assert state(chat) == "partial"


@given(
    st.lists(
        st.tuples(
            st.booleans(),
            st.integers(0, 4),
            st.sampled_from(["", "cafe", "taxi"]),
            st.sampled_from(["substitute", "spontaneous"]),
        ),
        max_size=25,
    )
)
def test_repetition_alone_never_passes_partial(tries):
    evidence = []
    for day, (passed, helped, scenario, how) in enumerate(tries):
        transfer = states.transfer_of(Use("g", "the same", transfer=how), scenario, evidence)
        evidence.append(
            ValidationEvent("g", str(day), None, 20 * day * DAY, passed, True, helped, transfer, scenario, "the same")
        )
    assert states.derive(evidence) in ("seen", "partial")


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
    for claim in attempts.claims_for(attempt, findings, 0):
        assert claim.evidence and claim.evidence == answer[claim.start : claim.end]
        assert claim.next_action and claim.validation_task.endswith(claim.skill_id)


async def test_every_family_of_errors_can_be_retested(chat):
    from engine.content import library

    assert all(
        family.skill in library.grammar() or family.practice for family in mandarin.rule_book().families.values()
    )


@pytest.mark.parametrize(
    ("ruling", "status", "final"), [("Confirm", "open", "partial"), ("Reject", "rejected", "validated")]
)
async def test_a_dispute_suspends_and_the_record_follows_the_ruling(chat, ruling, status, final):
    await chat.put(sentence("我没有书。"), sentence("他没有钱。"))
    await finish(chat)
    await chat.say("我不有狗")
    assert state(chat) == "partial"
    assert "我不有狗" in await chat.say("/why")
    dispute = chat.last.buttons["I disagree"]
    assert "can't find" in await Chat(chat.app, "bob").send(button=dispute)
    await chat.send(button=dispute)
    assert state(chat) == "validated"
    teacher = Chat(chat.app, "teacher")
    queue = await teacher.say("/claims")
    assert "Only an admin" in await chat.send(button=queue.buttons["Reject"])
    await teacher.tap(ruling)
    (claim,) = claims.of_skill(chat.record, MEI_YOU)
    assert (claim.status, state(chat), claim.authority == "human-validated") == (status, final, ruling == "Confirm")
    assert "already been settled" in await teacher.send(button=queue.buttons["Confirm"])


async def test_a_suggestion_moves_nothing_until_a_teacher_confirms_it(chat):
    assert "Suggestion (not certain)" in await chat.say("我是很忙")
    assert chat.count("validations") == 0
    teacher = Chat(chat.app, "teacher")
    await teacher.say("/claims")
    await teacher.tap("Confirm")
    assert chat.count("validations", "NOT passed") == 1
    assert "confirmed by your teacher" in await chat.say("/why")
    assert "Your teacher looked" in chat.last and "Your teacher looked" not in await chat.say("/why")


@pytest.mark.parametrize(("text", "expected"), [("我要茶", "✓"), ("茶茶好", "Understood. I would say: 我要一杯茶")])
async def test_only_a_sentence_that_is_accepted_whole_gets_a_tick(chat, text, expected):
    await chat.put(ProduceTask(cue="Order tea.", target=Target(answer="我要一杯茶", accept=["我要茶", "*茶*"])))
    assert (await chat.say(text)).text.startswith(expected)


async def test_a_good_sentence_without_the_pattern_is_not_called_wrong(chat):
    await chat.put(sentence("我没有猫"))
    assert "doesn't use the pattern" in await chat.say("今天天气很好")
    assert chat.count("claims") == 0


async def test_a_question_about_a_word_leaves_the_task_waiting(chat):
    await chat.put(sentence("我没有猫"))
    assert "to want" in await chat.say("what does xiang3 mean?")
    assert chat.task.rung == 0 and "Say it." in chat.last


@pytest.mark.parametrize("typed", ["ta shi laoshi", "tā shì lǎoshī", "他是老師"])
async def test_an_option_can_be_typed(chat, typed):
    options = ["他老师是。", "他是老师。"]
    await chat.put(
        ChoiceTask(mode="contrast", question="?", labels=options, typed=[[o] for o in options], right=1, explanation="")
    )
    assert "1 of 1 right" in await chat.say(typed)


def test_the_graph_is_acyclic_and_a_cycle_is_refused():
    assert {node.kind for node in graph.graph().values()} == {"grammar", "pronunciation", "pragmatics", "cultural"}
    with pytest.raises(InvalidArgument, match="cycle"):
        graph.check_acyclic({name: graph.SkillNode(name, "grammar", name, (other,)) for name, other in ("ab", "ba")})


def test_load_limits():
    assert [
        Load(*load).allowed for load in ((2, 1, False), (0, 1, True), (3, 0, False), (0, 2, False), (1, 1, True))
    ] == [True, True, False, False, False]


async def test_prerequisites_come_first(chat):
    assert "comes first" in await chat.say("/grammar 把")
    assert chat.activity.tasks[-1].skill != grammar_id("ba-disposal")
