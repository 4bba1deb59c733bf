"""Every shipped drill and scenario, played through the tutor."""

import shutil
from graphlib import TopologicalSorter

import pytest

from bot.views.chinese import Display
from engine import courses
from engine.checking import mandarin
from engine.content import library
from engine.content.scenarios import in_language
from engine.errors import InvalidArgument
from engine.files import shipped
from engine.practice import load
from engine.practice.evaluation import Said, Target, evaluate
from engine.practice.ladder import gives_away
from engine.skills import states
from tests.support.chat import Chat
from tests.support.student import answer_rightly, finish

CARDS, POINTS = library.scenarios(), library.grammar()


def test_there_is_enough():
    assert len(POINTS) >= 100
    assert [
        sum(card.language == language for card in CARDS.values()) >= least
        for language, least in (("zh", 24), ("en", 6))
    ] == [True, True]


@pytest.mark.played("slug", POINTS, 12)
async def test_a_drill_is_played_to_success_and_to_the_correction(chat, slug):
    point = POINTS[slug]
    await chat.say(f"/grammar {slug} anyway")
    met = await finish(chat)
    assert f"{len(point.substitutions) + 2} of {len(point.substitutions) + 2} right" in chat.last
    assert states.get(chat.record, point.item) == "partial"
    assert all(len(task.skills) <= load.MAX_NEW_WORDS for task in met if task.task == "teach")
    await chat.say(f"/grammar {slug} anyway")
    for _ in range(3):
        await chat.tap("Hint")
    assert point.substitutions[0].answer in await chat.say("不知道啊")


def test_drills_pass_the_checker_and_can_be_typed_in_pinyin(lexicon, chat):

    for point in POINTS.values():
        drills = [*point.substitutions, point.dialogue]
        for text in (
            point.example.text,
            point.contrast.right,
            point.dialogue.says.text,
            point.dialogue.closing.text,
            *(d.answer for d in drills),
        ):
            assert not mandarin.check(lexicon, text), text
        for drill in drills:
            typed = Display(lexicon, True).pinyin(drill.answer)
            assert evaluate(lexicon, Said(typed), Target(answer=drill.answer, accept=drill.accept, grammar=point.id))[
                :2
            ] == ("right", []), typed
            assert point.is_used_in(drill.answer)
            assert not gives_away(lexicon, point.hint, [drill.answer])


def test_example_sentences_pass_the_checker(lexicon):
    examples = [
        line.text for level in (1, 2, 3) for word in lexicon.level(level) for line in lexicon.examples(word.hanzi)
    ]
    assert not [text for text in examples if mandarin.check(lexicon, text)]


def moves(step):
    """Each way out of a step: where it leads, and what to send."""
    yield step.next, step.answer
    yield step.stuck or step.next, None
    yield from ((branch.next, branch.example) for branch in step.branches)


def routes(card):
    """For every way out of every step, a run that takes it."""
    reach = {card.steps[0].id: []}
    for place in reversed(list(TopologicalSorter({step.id: step.links for step in card.steps}).static_order())):
        for following, text in moves(card.step(place)) if card.step(place) else ():
            reach.setdefault(following, [*reach[place], (following, text)])
            yield [*reach[place], (following, text)]


@pytest.mark.played("name", CARDS, 5)
async def test_a_scenario_is_played_to_success_and_down_each_branch(chat, name):
    card, endings = CARDS[name], set()
    await chat.say(f"/settings course {card.language}")
    await chat.say(f"/scenario {name}")
    met = await finish(chat)
    assert all(len(task.skills) <= load.MAX_NEW_WORDS for task in met if task.task == "teach")
    assert chat.count("events", "type = 'scenario_run' AND json_extract(data, '$.success')") == 1
    for route in routes(card):
        await chat.say(f"/scenario {name}")
        values = chat.activity.values
        for following, text in route:
            while chat.task.task == "teach":
                await answer_rightly(chat)
            await (chat.tap("Show answer") if text is None else chat.say(in_language(text, values)))
            assert (chat.activity.place == following) if card.step(following) else "Last time:" in chat.last, (
                text,
                chat.last,
            )
            assert "{" not in chat.last
        endings |= {route[-1][0]} & card.endings.keys()
    assert endings == card.endings.keys()


def test_scenarios_pass_the_checker_in_every_variation(lexicon):
    for card in CARDS.values():
        for turn in range(4):
            values = {name: options[turn % len(options)] for name, options in card.variations.items()}
            texts = [
                text
                for step in card.steps
                for text in (step.answer, *(line.text for line in step.says), *(b.example for b in step.branches))
            ]
            for text in [*texts, *(ending.says.text for ending in card.endings.values())]:
                assert not courses.BY_CODE[card.language].check(lexicon, in_language(text, values)), text


async def test_runs_vary(chat):
    drawn = set()
    for _ in range(6):
        await chat.say("/scenario cafe")
        drawn.add(str(chat.activity.values))
    assert len(drawn) > 1


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ("level = 1", 'level = "one"', "level"),
        ('next = "', 'next = "no-', "steps.0.next"),
        ("goal =", "gaol =", "goal"),
        ("title =", "title", "line"),
    ],
)
async def test_an_operators_card_loads_and_a_bad_one_names_its_file_and_field(new_app, tmp_path, old, new, field):
    for folder in ("good", "bad"):
        (tmp_path / folder / "scenarios").mkdir(parents=True)
    mine = shutil.copy(shipped("assets") / "scenarios/cafe.toml", tmp_path / "good/scenarios/mine.toml")
    chat = Chat(new_app(yidian_content_dir=tmp_path / "good"))
    await chat.say("/scenario mine")
    assert chat.activity.card.id == "mine"
    (tmp_path / "bad/scenarios/mine.toml").write_text(
        mine.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8-sig"
    )
    with pytest.raises(InvalidArgument, match=f"mine.toml: .*{field}"):
        new_app(yidian_content_dir=tmp_path / "bad").check_content()
