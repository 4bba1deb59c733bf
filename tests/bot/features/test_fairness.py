"""What once felt robotic or unfair in a drill or a scene."""

import pytest

from bot.tasks.produce import ProduceTask
from engine.courses.judging import Target


def task(answer, *accept, **more):
    return ProduceTask(
        mode="scenario", cue="Order.", skill="", target=Target(answer=answer, accept=list(accept)), **more
    )


@pytest.mark.parametrize(("thing", "said"), [("饺子", "我們要二十個水餃"), ("奶茶", "一杯珍奶，半糖少冰")])
async def test_a_scene_takes_another_word_for_the_same_thing(chat, thing, said):
    await chat.put(task(f"我们要{thing}。", f"*{thing}*"))
    assert "Understood" in await chat.say(said)


async def test_a_wrong_number_is_pointed_out(chat):
    await chat.put(task("我们三个人。", "*三*"))
    assert "Check the number: you said 四" in await chat.say("我們四位")


async def test_a_second_wrong_try_is_told_where_to_look_and_a_late_hint_is_no_answer(chat):
    await chat.put(task("我没有书。"))
    await chat.say("我不有书")
    assert 'Not quite. Look at "不"' in await chat.say("我不有书啊")
    await chat.tap("Hint")
    attempts = chat.count("attempts")
    assert "no further hint" in await chat.say("Hint")
    assert chat.count("attempts") == attempts
