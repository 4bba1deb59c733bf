import pytest


async def test_set_up_in_a_few_taps(chat):
    await chat.say("/start")
    await chat.tap("Mandarin")
    await chat.say("taipei")
    await chat.tap("traditional")
    await chat.say("food and travel")
    await chat.tap("15")
    preferences = chat.record.preferences
    assert (preferences.timezone, preferences.traditional, preferences.interests) == (
        "Asia/Taipei",
        True,
        ("food", "travel"),
    )
    assert "Find my level (2 minutes)" in chat.last.buttons


@pytest.mark.parametrize(
    ("text", "expected"), [("银行", "yínháng"), ("test me", "New word"), ("上海", "Which characters")]
)
async def test_set_up_takes_answers_and_lets_other_text_through(chat, text, expected):
    await chat.say("/start")
    await chat.tap("Mandarin")
    assert expected in await chat.say(text)


@pytest.mark.parametrize("data", ["/settings course en", "/settings course English"])
async def test_a_button_carries_a_value_and_an_old_label_still_works(chat, data):
    assert (await chat.say("/settings course")).buttons["English"] == "/settings course en"
    await chat.send(button=data)
    assert chat.record.preferences.course == "en"
