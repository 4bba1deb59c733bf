import pytest

from bot.orchestrator.fitting import measure
from engine.checking import mandarin
from engine.content import library
from engine.content.stories import Story
from engine.scheduling import due
from engine.store import cache, events
from tests.support.student import finish


def last_story(chat):
    key = events.latest(chat.record, "content_served", 1)[0].data["key"]
    return Story.model_validate_json(cache.get(chat.record, "story", key))


@pytest.mark.parametrize("size", [150, 300, 500, 1000])
async def test_ten_stories_differ_and_fit(chat, size):
    chat.know_first(size)
    stories = []
    for _ in range(10):
        await chat.say("/story")
        stories.append(last_story(chat))
    shares = [measure(chat.app.lexicon, story, due.known(chat.record)).share for story in stories]
    assert len({story.source for story in stories}) == 10
    assert min(shares) >= 0.9
    assert sum(share <= 0.95 for share in shares) >= 8


async def test_a_storys_buttons_and_question(chat):
    chat.know_first(300)
    told = await chat.say("/story food")
    story = last_story(chat)
    assert "food" in next(one for one in library.stories() if one.id == story.source).topics
    assert story.lines[0].english in await chat.send(button=told.buttons["Translation"])
    await chat.send(button=told.buttons["Add the new words"])
    assert {card.text for card in due.waiting(chat.record, "zh", 99)} == set(
        measure(chat.app.lexicon, story, due.known(chat.record)).new
    )
    await finish(chat)
    assert "✓" in chat.last
    assert all(
        chat.app.lexicon.by_id(item) for event in events.latest(chat.record, "exposure", 9) for item in event.items
    )


async def test_a_story_can_be_narrated(new_app, edge, chat):
    chat.app = new_app(**edge.as_edge)
    chat.know_first(150)
    await chat.say("/story")
    assert (await chat.tap("Listen")).media("audio")
    assert edge.spoken[0][0] == last_story(chat).text


@pytest.mark.parametrize("size", [0, 3, 8])
async def test_too_few_words_give_the_starters_and_then_a_few_lines(chat, size):
    chat.know_first(size)
    for starter in library.starters():
        if "too few words" not in await chat.say("/story"):
            assert starter.title[0] in chat.last
    assert "too few words" in await chat.say("/story")
    await finish(chat)


def test_shipped_stories_are_whole_and_pass_the_checker(lexicon):
    assert len(library.stories()) >= 40
    for template in library.stories():
        for turn in range(max(map(len, template.slots.values()))):
            story = template.tell({name: values[turn % len(values)] for name, values in template.slots.items()})
            assert "{" not in story.model_dump_json(exclude={"names"}).replace('{"', "")
            assert story.question.answer not in story.question.wrong
            assert not mandarin.check(lexicon, story.text + story.question.ask.text), story.text
