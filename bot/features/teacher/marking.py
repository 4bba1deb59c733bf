"""A teacher hears or reads what was handed in, beside Yidian's findings, and gives a mark and a comment."""

import json
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, get_args

from bot.kernel.payloads import Payloads
from bot.kernel.records import record_of
from bot.kernel.turn import Activity, Choice, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Command
from bot.meaning.spelling import is_a_question
from bot.messages import Incoming
from bot.tasks import hearing
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.delivery import together
from engine.errors import InvalidArgument, NotFound
from engine.lexicon.words import has_han
from engine.practice import claims
from engine.practice.records import FeedbackClaim
from engine.reports import assignments, hand_ins
from engine.reports.hand_ins import Grade, HandIn, Mark
from engine.spans import joined
from engine.speech.service import NOTE_SECONDS
from engine.store import folders, learners
from engine.store.record import Record
from engine.wording import later, tr, tr_count
from engine.worker import in_thread

WAITS_SECONDS = 3600
LONGEST_COMMENT = 2000
MOST_RULINGS_OFFERED = 12
_GRADES: dict[str, Grade] = {grade.lower(): grade for grade in get_args(Grade)}
_COMMENTS = Payloads("comment", str, later("That work is no longer here."))


class Marking(Activity):
    """Waits for the comment that goes with a mark."""

    name: ClassVar[str] = "mark"
    is_practice: ClassVar[bool] = False

    hand_in: str
    grade: Grade

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        """The argument is a hand-in's id, and then a grade, a comment, or `yes` or `no` and a claim.

        A grade may be followed by the key of a comment that came before it.
        """
        key, _, action = argument.partition(" ")
        verdict, _, claim = action.partition(" ")
        if not key and not hand_ins.unmarked(turn.record.db):
            turn.say(tr("Nothing is waiting for a mark."))
            return
        theirs, work = _found(turn, key or hand_ins.unmarked(turn.record.db)[0][1].id)
        if isinstance(turn.activity, cls):
            turn.end()
        grade = _GRADES.get(verdict.strip(".,").lower())
        if grade and _COMMENTS.is_key(claim):
            cls(hand_in=work.id, grade=grade)._give(turn, Mark(grade=grade, comment=_COMMENTS.get(turn, claim)))
        elif grade and not claim:
            turn.begin(cls(hand_in=work.id, grade=grade))
            question = tr("Now your comment for {learner}, typed or in a voice note.", learner=theirs.learner.label)
            turn.ask(question, [(tr("No comment"), "none"), _change(work)])
        elif verdict in ("yes", "no") and turn.incoming.button:
            _rule(turn, theirs, work, claim, confirmed=verdict == "yes")
        elif action:
            comment = clip(action, LONGEST_COMMENT)
            _ask_for_the_mark(turn, work, tr("Your comment: {comment}", comment=comment), _COMMENTS.keep(turn, comment))
        else:
            _show(turn, theirs, work)

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("talk", longest=LONGEST_COMMENT, takes_anything=True)

    def on_wake(self, turn: Turn) -> bool:
        """Whatever she says much later, or after turning to something else, is no comment on this work."""
        command = Command.read(turn.incoming.button or turn.incoming.text or "")
        has_moved_on = command is not None and command.name != "stop" and not command.argument.startswith(self.hand_in)
        has_lapsed = has_moved_on or turn.ts - turn.session.asked_at > WAITS_SECONDS
        if has_lapsed:
            turn.end()
            with suppress(NotFound):
                self._give(turn, Mark(grade=self.grade))
        return has_lapsed

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        if not answer.said.spoken and is_a_question(answer.said.text):
            self._ask_whether_to_send(turn, answer.said.text)
            return
        if not answer.said.spoken:
            self._give(turn, Mark(grade=self.grade, comment=answer.said.text))
            return
        await hearing.receive(turn, NOTE_SECONDS)
        if not turn.recording.path:
            raise InvalidArgument(tr("I couldn't keep that recording, so please send it again later."))
        theirs, _ = _found(turn, self.hand_in)
        recording = Path(turn.recording.path)
        # It is the learner's, to be exported and erased with them.
        content = await in_thread(recording.read_bytes)
        name = folders.shown_name(recording)
        copy = await in_thread(folders.keep, turn.services.data_dir, "recordings", theirs.learner.id, name, content)
        recording.unlink()
        self._give(turn, Mark(grade=self.grade, recording=str(copy)))

    def _ask_whether_to_send(self, turn: Turn, text: str) -> None:
        """A question may be for the tutor, and about someone else."""
        theirs, _ = _found(turn, self.hand_in)
        send = f"/mark {self.hand_in} {self.grade} {_COMMENTS.keep(turn, text)}"
        question = tr("Shall I send that to {learner} as your comment?", learner=theirs.learner.label)
        turn.ask(question, [(tr("Send it"), send), (tr("No comment"), "none")])

    async def on_button(self, turn: Turn, action: str) -> None:
        self._give(turn, Mark(grade=self.grade))

    async def on_stop(self, turn: Turn) -> None:
        turn.say(tr("No mark was given."))

    def _give(self, turn: Turn, mark: Mark) -> None:
        turn.end()
        turn.off_the_record = True
        if not turn.is_admin:
            turn.say(tr("Only an admin can use /{command}.", command=self.name))
            return
        theirs, work = _found(turn, self.hand_in)
        details = json.dumps([work.id, mark.model_dump()])
        turn.notices.append(Incoming(learner=theirs.learner.key, at=turn.record.now, notice="mark", text=details))
        left = [other for _, other in hand_ins.unmarked(turn.record.db) if other.id != work.id]
        buttons = [*next_to_mark(left), _change(work)]
        turn.say(tr("Sent to {learner}.", learner=theirs.learner.label), buttons, keeps_chinese=True)


def next_to_mark(waiting: list[HandIn]) -> list[Choice]:
    return [(tr("Mark ({count})", count=len(waiting)), f"/mark {waiting[0].id}")] if waiting else []


def _change(work: HandIn) -> Choice:
    return tr("Change the mark"), f"/mark {work.id}"


def _found(turn: Turn, key: str) -> tuple[Record, HandIn]:
    """By its id, or the latest of the learner of that name."""
    db = turn.record.db
    named = (hand_ins.latest_of(db, learner.key) for learner in learners.called(db, key))
    found = hand_ins.find(db, key) or next(named, None)
    if found is None:
        raise NotFound(tr("That work is no longer here."))
    return record_of(turn, found[0]), found[1]


def _title(theirs: Record, work: HandIn) -> str:
    return next((one.title for one in assignments.of_learner(theirs) if one.id == work.assignment), "")


def _findings(theirs: Record, work: HandIn) -> list[FeedbackClaim]:
    return [claim for attempt in work.attempts for claim in claims.of_attempt(theirs, attempt)]


def _show(turn: Turn, theirs: Record, work: HandIn) -> None:
    turn.say(f"{theirs.learner.label}: {_title(theirs, work)}")
    for part in work.parts:
        if not part.recording:
            turn.say(part.text, long=True)
            continue
        transcript = tr("I heard: {text}", text=part.text) if part.text else tr("I have no transcript of it.")
        doubt = tr("(I am not sure of that.)") if part.doubtful and part.text else ""
        is_kept = Path(part.recording).exists()
        expired = "" if is_kept else tr("The recording has expired.")
        turn.say(joined(" ", [expired, transcript, doubt]), audio=part.recording if is_kept else None, long=True)
    findings = [claim for claim in _findings(theirs, work) if claim.status != "rejected"]
    lines = [f"{number}. {claim_views.marked(turn.display, claim)}" for number, claim in enumerate(findings, 1)]
    buttons: list[Choice] = []
    for number, claim in enumerate(findings[:MOST_RULINGS_OFFERED], 1):
        if not claim.is_correction:
            buttons.append((tr("Confirm {number}", number=number), f"/mark {work.id} yes {claim.id}"))
        buttons.append((tr("Reject {number}", number=number), f"/mark {work.id} no {claim.id}"))
    if heard := together([part.delivery for part in work.parts if part.delivery]):
        lines.append(
            tr("{pace} words a minute. Long pauses: {pauses}.", pace=heard.words_a_minute, pauses=heard.pauses)
        )
    if any(part.recording and has_han(part.text) for part in work.parts):
        lines.append(tr("I do not judge tones in a recording like this, so please listen for them."))
    noticed = tr_count(
        "I noticed {count} thing, and miss many.", "I noticed {count} things, and miss many.", len(findings)
    )
    turn.say("\n".join([noticed, *lines]), buttons, long=True)
    given = tr("It has the mark {grade}.", grade=work.mark.grade) if work.mark and work.mark.grade != "again" else ""
    _ask_for_the_mark(turn, work, given)


def _ask_for_the_mark(turn: Turn, work: HandIn, opening: str, comment: str = "") -> None:
    grades = [
        (tr("Do it again") if grade == "again" else grade, f"/mark {work.id} {grade} {comment}".strip())
        for grade in get_args(Grade)
    ]
    turn.ask_for(f"/mark {work.id}", joined("\n", [opening, tr("Your mark?")]), grades, takes="comment", long=True)


def _rule(turn: Turn, theirs: Record, work: HandIn, claim_id: str, confirmed: bool) -> None:
    """Here she may overrule even a correction that the learner has not disputed."""
    if claim_id not in [claim.id for claim in _findings(theirs, work)]:
        raise NotFound(tr("That one has already been settled."))
    ruling = json.dumps([claim_id, confirmed, "", True])
    turn.notices.append(Incoming(learner=theirs.learner.key, at=turn.record.now, notice="ruling", text=ruling))
    turn.say(tr("Confirmed.") if confirmed else tr("Rejected."))


def tell_of(turn: Turn, hand_in: str) -> None:
    """Only the first of a pile is announced."""
    turn.off_the_record = True
    her_homework = {one.id for one in assignments.latest(turn.record.db, -1)}
    set_by_her = [work for _, work in hand_ins.unmarked(turn.record.db) if work.assignment in her_homework]
    if turn.is_admin and set_by_her and set_by_her[0].id == hand_in:
        theirs, work = _found(turn, hand_in)
        news = tr(
            "{learner} has handed in: {title}", learner=theirs.learner.label, title=clip(_title(theirs, work), 80)
        )
        turn.say(news, [(tr("Mark it"), f"/mark {hand_in}")])
