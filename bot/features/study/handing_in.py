"""A learner speaks or writes their homework, in as many messages as they like, and hands it in."""

from contextlib import suppress
from dataclasses import replace
from typing import ClassVar

from bot.kernel.turn import Activity, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.messages import Incoming
from bot.orchestrator.proofreading import Checked, proofread, sentences_of
from bot.tasks import hearing
from bot.views import claims as claim_views
from engine import courses, worker
from engine.courses.course import Course, Feature
from engine.courses.judging import Said
from engine.errors import BackendFailed, InvalidArgument
from engine.ids import digest
from engine.practice.records import InteractionContract
from engine.reports import assignments, hand_ins
from engine.reports.assignments import Assignment
from engine.reports.hand_ins import HandIn, Mark, Part
from engine.spans import joined
from engine.speech.assessors import check_voice
from engine.speech.service import NOTE_SECONDS
from engine.store import cache
from engine.wording import later, tr, tr_count

MOST_PARTS = 8
LONGEST_PART = 4096
FINDINGS_SHOWN = 2
KEPT = later("Not handed in yet. What you have so far is kept, in /today.")


class HandingIn(Activity):
    """Nothing reaches the teacher before the tap that hands it in."""

    name: ClassVar[str] = "handing in"

    assignment: Assignment
    parts: list[Part] = []

    @classmethod
    async def begin(cls, turn: Turn, assignment: Assignment) -> None:
        if assignments.result(turn.record, assignment).done:
            turn.say(tr("You have handed that in already."), [(tr("Today"), "/today")])
            return
        draft = cache.get(turn.record, "exercise", assignments.draft_key(assignment))
        activity = cls.model_validate_json(draft) if draft else cls(assignment=assignment)
        turn.begin(activity)
        turn.say(assignment.subject, role="teaching", long=True, keeps_chinese=True)
        activity._ask(turn)

    @property
    def _course(self) -> Course:
        return courses.BY_CODE[self.assignment.course]

    @property
    def _is_spoken(self) -> bool:
        return self.assignment.kind == "speaking"

    def _ask(self, turn: Turn) -> None:
        turn.write(cache.put, "exercise", assignments.draft_key(self.assignment), self.model_dump_json())
        if self.parts:
            so_far = tr_count(
                "I have {count} part. Send more, or hand it in.",
                "I have {count} parts. Send more, or hand it in.",
                len(self.parts),
            )
            turn.ask(so_far, [(tr("Hand it in"), "hand"), (tr("Start it again"), "again")])
        else:
            how = (
                tr("Say it in one or more voice notes.") if self._is_spoken else tr("Write it in one or more messages.")
            )
            turn.ask(
                joined(" ", [how, tr("Your teacher will get all of it.") if turn.services.admins else ""]),
                [(tr("Later"), "later")],
            )

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("talk", language=self._course, longest=LONGEST_PART, takes_anything=True)

    async def on_request(self, turn: Turn, request: Request) -> bool:
        """Someone who says that they are done has not yet handed it in."""
        if request.kind == "skip":
            self._put_off(turn)
            return True
        is_done = request.kind == "stop" and bool(self.parts)
        if is_done:
            self._ask(turn)
        return is_done

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        if said.spoken != self._is_spoken:
            raise InvalidArgument(
                tr("This one is to be spoken.") if self._is_spoken else tr("This one is to be typed.")
            )
        if len(self.parts) == MOST_PARTS:
            raise InvalidArgument(tr("That would be more than {limit} parts, so I left it out.", limit=MOST_PARTS))
        self.parts.append(await self._recorded(turn, said) if said.spoken else Part(text=said.text))
        self._ask(turn)

    async def _recorded(self, turn: Turn, said: Said) -> Part:
        pcm = await hearing.receive(turn, NOTE_SECONDS)
        await worker.MEDIA.run(check_voice, pcm)
        if not turn.recording.path:
            raise InvalidArgument(tr("I couldn't keep that recording, so please send it again later."))
        part = Part(text=said.text, recording=turn.recording.path, doubtful=said.doubtful)
        if said.text and Feature.IMMERSION in self._course.features:
            with suppress(BackendFailed):
                part.delivery = await hearing.delivery_of(turn, said)
        return part

    async def on_stop(self, turn: Turn) -> None:
        turn.say(tr(KEPT))

    def on_leave(self, turn: Turn) -> None:
        if self.parts:
            turn.say(tr(KEPT))

    def _put_off(self, turn: Turn) -> None:
        """It no longer leads the day, so that the rest of the day can be reached."""
        turn.session.put_off = {**turn.session.put_off_on(turn.day), self.assignment.id: turn.day}
        turn.end()
        turn.say(tr(KEPT), [(tr("Continue"), "/continue")])

    async def on_button(self, turn: Turn, action: str) -> None:
        if action == "later":
            self._put_off(turn)
            return
        if action == "again":
            self.parts = []
            self._ask(turn)
            return
        earlier = hand_ins.for_assignment(turn.record, self.assignment.id)
        work = HandIn(
            id=digest(f"{turn.record.learner.id}|{self.assignment.id}|{turn.ts}"),
            assignment=self.assignment.id,
            ts=turn.ts,
            first_ts=earlier.began if earlier else None,
            parts=self.parts,
            attempts=[self._store(turn, sentence) for sentence in await self._checked(turn)],
        )
        turn.write(hand_ins.save, work)
        turn.write(cache.remove, "exercise", assignments.draft_key(self.assignment))
        turn.end()
        for admin in () if self.assignment.follows_a_lesson else sorted(turn.services.admins):
            turn.notices.append(Incoming(learner=admin, at=turn.record.now, notice="handed_in", text=work.id))
        corrections = [claim for claim in turn.claims if claim.is_correction][:FINDINGS_SHOWN]
        lines = [
            tr("Handed in. Well done!"),
            *(claim_views.changed_and_why(turn.display, claim) for claim in corrections),
        ]
        turn.say(joined("\n", lines), role="feedback", long=True)

    async def _checked(self, turn: Turn) -> list[Checked]:
        """A doubtful transcript is not judged, and nor is the spelling of a sure one."""
        sentences = [one for part in self.parts if not part.doubtful for one in sentences_of(part.text)]
        planner = replace(turn.planner, own_course=self._course, model=turn.services.model)
        checked = await proofread(planner, list(dict.fromkeys(sentences)))
        if not self._is_spoken:
            return checked
        return [one._replace(findings=self._course.audible(turn.lexicon, one.findings)) for one in checked]

    def _store(self, turn: Turn, sentence: Checked) -> str:
        contract = InteractionContract(
            mode="free", evaluation="rules+teacher", success=self.assignment.subject, language=self._course.code
        )
        is_wrong = any(finding.is_correction for finding in sentence.findings)
        return turn.attempt(contract, sentence.text, "wrong" if is_wrong else "unsure", findings=sentence.findings)


def receive_mark(turn: Turn, hand_in: str, mark: Mark) -> None:
    found = hand_ins.find(turn.record.db, hand_in)
    if found is None:
        return
    _, work = found
    turn.write(hand_ins.save, work.model_copy(update={"mark": mark}))
    title = next((one.title for one in assignments.of_learner(turn.record) if one.id == work.assignment), "")
    if mark.grade == "again":
        news = tr("Your teacher would like you to do this again: {title}", title=title)
    else:
        news = tr("Your teacher's mark is {grade}, for: {title}", grade=mark.grade, title=title)
    added = tr("They add: {comment}", comment=mark.comment) if mark.comment else ""
    buttons = [(tr("Start it"), f"/homework {work.assignment}")] if mark.grade == "again" else []
    turn.say(joined("\n", [news, added]), buttons, audio=mark.recording or None, long=True)
