import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.tasks.produce import ProduceTask
from engine.errors import InvalidArgument
from engine.ids import grammar_id
from engine.practice.evaluation import Target
from engine.reports.skills import skill_list, trace
from engine.skills import graph, states
from engine.skills.evidence import Use, ValidationEvent
from engine.store.record import DAY
from tests.support.student import answer_rightly, finish

MEI_YOU = grammar_id("mei-you")


def sentence(answer, **more):
    return ProduceTask(cue="Say it.", target=Target(answer=answer, grammar="mei-you"), skill=MEI_YOU, **more)


def state(chat):
    return states.get(chat.record, MEI_YOU)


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


def test_the_graph_is_acyclic_and_a_cycle_is_refused():
    assert {node.kind for node in graph.graph().values()} == {"grammar", "pronunciation", "pragmatics", "cultural"}
    with pytest.raises(InvalidArgument, match="cycle"):
        graph.check_acyclic({name: graph.SkillNode(name, "grammar", name, (other,)) for name, other in ("ab", "ba")})
