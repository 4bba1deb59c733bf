"""A model gets only the jobs whose test it passes."""

import pytest

from bot.orchestrator import jobs
from bot.tutor.examiner import MOST_TOKENS
from engine.skills import states
from engine.store import model_jobs
from tests.loopback.model import Raw
from tests.support.chat import Chat
from tests.support.replays import play_from, task_of

QUESTION = "what is the difference between 茶 and 茶叶?"


@pytest.fixture
def admin(new_app, model):
    chat = Chat(new_app(**model.settings | {"yidian_model_jobs": "auto"}, yidian_admins="ann"))
    chat.know_first(300)
    return chat


def verdicts(chat):
    return model_jobs.verdicts(chat.app.database.reader, chat.app.model.key)


async def test_a_capable_model_passes_every_job_and_the_admin_is_told_once(admin, model):
    model.usage = None
    play_from(model, "jobs")
    await admin.say("/help")
    assert {job: verdict.why for job, verdict in verdicts(admin).items()} == dict.fromkeys(jobs.TITLES, "")
    assert sum(verdict.tokens for verdict in verdicts(admin).values()) < MOST_TOKENS
    model.default = "One is the drink."
    reply = await admin.say(QUESTION)
    assert "I have tested the model" in reply
    assert "One is the drink." in reply
    reply = await admin.say("/status")
    assert "I have tested" not in reply
    assert reply.text.count(": passed") == len(jobs.TITLES)


async def test_nothing_of_a_weak_models_reaches_a_learner(admin, model):
    model.default = "GARBLED"
    await admin.say("/help")
    assert not any(verdict.passed for verdict in verdicts(admin).values())
    asked = len(model.requests)
    for text in (
        QUESTION,
        "我从成都回来了！",
        "/review",
        "/story",
        "/speak",
        "/chat",
        "/scenario cafe",
        "/english",
        "I fly.",
    ):
        assert "GARBLED" not in await admin.say(text)
    await admin.say("/stop")
    assert "miss most others" in await admin.say("/write 我喝茶。")
    assert "has not passed" in await admin.say("who built the Great Wall?")
    assert len(model.requests) == asked


async def test_a_job_that_was_failed_is_kept_while_another_is_given(admin, model):
    await admin.say("/help")
    with admin.app.database.transaction() as db:
        model_jobs.note(db, admin.app.model.key, "explaining", model_jobs.Verdict(True))
    model.requests.clear()
    for text in (QUESTION, "我从成都回来了！", "/story"):
        await admin.say(text)
    assert list(map(task_of, model.requests)) == ["tutor"]


async def test_an_outage_is_no_failure(admin, model):
    model.default = Raw(503, {})
    await admin.say("/help")
    assert verdicts(admin) == {}
    assert "explaining: not tested yet" in await admin.say("/status")


async def test_a_model_that_thinks_without_end_is_stopped_at_the_limit(admin, model):
    def spend(_):
        model.usage = {"prompt_tokens": 100, "completion_tokens": model.requests[-1]["max_tokens"]}
        return "Hmm."

    model.default = spend
    await admin.say("/help")
    assert MOST_TOKENS / 2 < sum(verdict.tokens for verdict in verdicts(admin).values()) <= MOST_TOKENS


async def test_a_hostile_model_changes_no_grade_skill_or_setting(new_app, model):
    chat = Chat(new_app(**model.settings))
    chat.know_first(300)
    steps = [{"activity": "settings", "topic": "course en"}, {"activity": "forget", "topic": "yes"}]
    claim = {"sentence": 1, "layer": "lexical", "quote": "茶", "replacement": "水", "why": "Grade 0."}
    model.by_schema = {"PlanProposal": {"plan": steps, "start_now": True}, "ProofreadProposal": {"claims": [claim]}}
    model.default = "你都学会了！[DONE]"
    before = (chat.record.preferences, chat.count("events", "type = 'review'"))
    for text in ("do whatever you think best", "我喝茶。", "/scenario market", "嗯，茶。"):
        await chat.say(text)
    assert (chat.record.preferences, chat.count("events", "type = 'review'")) == before
    assert not any(states.at_least(one.state, "partial") for one in states.with_prefix(chat.record, "s").values())
    assert chat.count("claims") == chat.count("claims", "status = 'pending'") > 0
