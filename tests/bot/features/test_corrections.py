import pytest

from bot.tasks.produce import ProduceTask
from engine.ids import grammar_id
from engine.practice import claims
from engine.practice.evaluation import Target
from engine.skills import states
from tests.support.chat import Chat
from tests.support.student import finish

MEI_YOU = grammar_id("mei-you")


def sentence(answer, **more):
    return ProduceTask(cue="Say it.", target=Target(answer=answer, grammar="mei-you"), skill=MEI_YOU, **more)


def state(chat):
    return states.get(chat.record, MEI_YOU)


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
    assert "Your teacher looked" in chat.last
    assert "Your teacher looked" not in await chat.say("/why")


async def test_each_claims_buttons_stay_under_its_own_text(chat):
    for number in range(3):
        await chat.say(f"我不有{'一二三'[number]}本书，" + "他们都很喜欢看书，" * 3)
        await chat.say("/why")
        await chat.tap("I disagree")
    reply = await Chat(chat.app, "teacher").say("/claims")
    rulings = [message for message in reply.messages if message["buttons"]]
    assert len(rulings) == 3
    for message in rulings:
        claim = claims.get(chat.record, message["buttons"][1]["data"].split()[-1])
        assert [button["label"] for button in message["buttons"]] == ["Confirm", "Reject", "Add a comment"]
        assert message["text"].count("You gave:") == 1
        assert claim.answer in message["text"]
