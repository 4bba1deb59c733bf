import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.tutor.commands import COMMANDS
from tests.support.chat import Chat


@pytest.mark.parametrize("course", ["zh", "en"])
async def test_every_command_works_at_once(new_app, course):
    app = new_app(yidian_admins=",".join(COMMANDS))
    for name in COMMANDS:
        chat = Chat(app, name)
        await chat.say(f"/settings course {course}")
        reply = await chat.say(f"/{name}")
        assert course == "zh" or (reply.text + "".join(reply.buttons)).isascii(), reply


@given(
    st.sampled_from([f"/{name} " for name in COMMANDS] + ["", "1:", "/why dispute ", "/settings age ", "/forget yes "]),
    st.text(max_size=12) | st.text("0² -w_茶", max_size=5),
)
async def test_any_button_data_gets_a_reply(new_app, prefix, rest):
    chat = Chat(app := new_app(yidian_admins="ann"))
    assert (await chat.send(button=prefix + rest)).text
    await app.close()


async def test_a_double_tap_runs_a_command_once(chat):
    await chat.send(button="/review")
    assert "that tap already" in await chat.send(seconds=1, button="/review")
    assert chat.count("events", "type = 'content_served'") == 1
