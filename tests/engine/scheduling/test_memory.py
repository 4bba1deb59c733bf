from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.scheduling import cards, due, reviews
from engine.scheduling.days import study_day
from engine.scheduling.memory import pronunciation_grade, recall_grade, review
from engine.store.record import DAY

SHANGHAI, LONDON = ZoneInfo("Asia/Shanghai"), ZoneInfo("Europe/London")


def at(text, zone=SHANGHAI):
    return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp()


def test_the_day_turns_over_at_four():
    days = [
        study_day(at(text), SHANGHAI)
        for text in ("2027-01-01 23:50", "2027-01-02 00:30", "2027-01-02 03:59", "2027-01-02 04:00")
    ]
    assert [day - days[0] for day in days] == [0, 0, 0, 1]


def test_midnight_proves_nothing_but_23_hours_into_the_next_day_does():
    first, _ = review(None, 4, at("2027-01-01 23:50"), SHANGHAI)
    same_day, _ = review(first, 4, at("2027-01-02 00:30"), SHANGHAI)
    next_day, _ = review(first, 4, at("2027-01-02 22:50"), SHANGHAI)
    assert (same_day.proven, next_day.proven) == (False, True)
    assert next_day.stability > 2 * same_day.stability


def test_intervals_follow_fsrs():
    memory, ts, intervals = None, at("2027-01-01 09:00"), []
    for _ in range(4):
        memory, due_at = review(memory, 4, ts, SHANGHAI)
        intervals.append(study_day(due_at, SHANGHAI) - study_day(ts, SHANGHAI))
        ts = due_at + 3600
    assert intervals == [2, 11, 46, 163]


def test_a_capped_first_meeting_is_hard_and_a_failure_is_due_at_once():
    now = at("2027-03-27 20:00", LONDON)
    assert review(None, 2, now, LONDON, capped=True)[1] == at("2027-03-28 04:00", LONDON)
    assert review(None, 2, now, LONDON)[1] == now


def test_grades():
    assert [recall_grade(seconds, typed=True) for seconds in (2, 15, 3600)] == [5, 4, 3]
    assert [pronunciation_grade(score) for score in (95, 94, 85, 84, 70, 69, 50, 49)] == [5, 4, 4, 3, 3, 2, 2, 1]


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["recall", "speech", "bury", "unbury", "declare"]), st.integers(0, 5), st.integers(0, 400)
        ),
        min_size=1,
        max_size=12,
    )
)
def test_replay_rebuilds_the_same_card(chat, steps):
    word = chat.app.lexicon.get("茶")
    for action, grade, hours in steps:
        chat.wait(hours=hours)
        record = chat.record
        with chat.app.database.transaction() as db:
            writing = record.on(db)
            changes = {
                "recall": lambda r, grade=grade: reviews.grade(r, word, grade),
                "speech": lambda r, grade=grade: reviews.grade(r, word, pronunciation=grade),
                "bury": lambda r: reviews.bury(r, word, ""),
                "unbury": lambda r: reviews.unbury(r, word),
                "declare": lambda r: reviews.declare(r, word, "test"),
            }
            changes[action](writing)
    before = chat.card("茶")
    with chat.app.database.transaction() as db:
        reviews.replay(record.on(db), word.id)
        assert cards.get(record.on(db), word.id) == before
        db.execute("DELETE FROM learners")


@pytest.mark.parametrize(("days_ago", "known"), [((1,), False), ((3, 1), True), ((900, 897), False)])
def test_known_needs_a_later_day_and_fades(chat, days_ago, known):
    chat.know(["茶"], days_ago)
    assert ("茶" in due.known(chat.record)) is known


def test_overdue_cards_are_in_todays_forecast(chat):
    chat.know(["茶", "水"], (40,))
    assert due.forecast(chat.record, 3)["recall"] == [2, 0, 0]
    assert chat.card("茶").recall_due < chat.record.ts - 30 * DAY


def test_misses_on_one_day_are_one_lapse():
    memory, _ = review(None, 4, at("2027-01-01 09:00"), SHANGHAI)
    for time in ("09:00", "09:05"):
        memory, _ = review(memory, 1, at(f"2027-01-05 {time}"), SHANGHAI)
    assert memory.lapses == 1


def test_a_move_to_the_west_never_turns_the_day_back():
    first, _ = review(None, 4, at("2027-01-02 05:00"), SHANGHAI)
    second, _ = review(first, 4, at("2027-01-02 06:00"), LONDON)
    assert second.day == first.day


def test_a_buried_word_is_not_due_to_be_said(chat):
    record = chat.record
    tea = record.lexicon.get("茶")
    with chat.app.database.transaction() as db:
        reviews.grade(record.on(db), tea, pronunciation=1)
        assert due.speech(record.on(db), "zh", 1)
        reviews.bury(record.on(db), tea, "test")
        assert not due.speech(record.on(db), "zh", 1)
