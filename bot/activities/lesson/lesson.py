"""/english: the oral lesson. Code keeps the clock and picks each move; a model, if there is one, words it."""

import asyncio
import re
from typing import ClassVar

from bot.activities import sound
from bot.activities.care import cared_for
from bot.activities.lesson import notes
from bot.activities.lesson.clock import Clock
from bot.activities.lesson.conversation import Conversation
from bot.activities.tasks.evidence import uses_in
from bot.activities.turn import Activity, Turn
from bot.messages import Attachment
from bot.orchestrator.lesson.script import Move
from bot.orchestrator.lesson.speech import model_turn, questions_in, word_count
from bot.views import lessons as lesson_views
from bot.views.words import clip
from engine.checking import english
from engine.checking.findings import Finding
from engine.content import lessons as content
from engine.content.safety import safety
from engine.lexicon.words import has_han
from engine.practice import attempts, authority
from engine.practice.evaluation import Said
from engine.practice.patterns import normalise
from engine.practice.records import InteractionContract, Use
from engine.skills.graph import skill_of
from engine.store import lessons

SHORT_ANSWER_WORDS = 4
RECAST_EVERY = 3
_LEAVING = re.compile(r"(?i)(ok(ay)?,? )?(stop|i (want|need|have) to (stop|go)( now)?|let'?s stop|(can|may) (we|i) stop|end (the )?lesson|(good ?)?bye( bye)?)( please)?[.!?]*")
_WORD_QUESTION = re.compile(r"(?i)(?:what does|what is the meaning of|what'?s the meaning of) \W?([a-z-]+)\W?(?: mean)?\W*$|what(?: is|'s) \W?([a-z-]+)\W? mean")


class Lesson(Activity):
    """`heard` is the attempt of the last voice note, whose transcript can still be put right."""

    name: ClassVar[str] = "english"
    id: str
    clock: Clock
    talk: Conversation = Conversation()
    question: str = ""
    heard: str = ""

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        held = turn.activity.stored() if isinstance(turn.activity, cls) else turn.session.paused
        lesson = cls.model_validate(held) if held else cls(id=attempts.new_id(turn.record.now, turn.rng), clock=Clock(last=turn.ts))
        turn.begin(lesson)
        turn.session.paused = None
        if held:
            lesson.clock.last = max(turn.ts, lesson.clock.last)
            turn.ask(f"Welcome back. {lesson.question}")
            return
        turn.write(lessons.start, lesson.id)
        wording, script = content.talk(turn.services.content_dir), lesson.talk.script
        turn.say("Answer with a voice note or by typing. You can end the lesson at any time with /stop.")
        await lesson._speak(turn, f"{script.phrase(wording.greetings, turn.rng)} {script.fresh(wording.warm_ups, turn.rng)}")

    def _phase(self, turn: Turn) -> str:
        return self.clock.phase(turn.services.lesson_times)

    def on_leave(self, turn: Turn) -> None:
        turn.session.paused = self.stored()

    def on_wake(self, turn: Turn) -> bool:
        if lapsed := turn.ts - self.clock.last > turn.services.lesson_times.absence * 60:
            self._close(turn, "You were away for a while, so I closed our lesson.")
        return lapsed

    async def on_stop(self, turn: Turn) -> None:
        self.clock.tick(turn.ts, turn.services.lesson_times)
        self._close(turn, "We can stop here.")

    async def on_voice(self, turn: Turn, note: Attachment) -> None:
        said = await sound.transcribe(turn, note, "en")
        turn.say(f"I heard: {clip(said.text, 900)}", [("Fix the transcript", "/heard")], long=True)
        await self.on_text(turn, said)

    async def on_button(self, turn: Turn, action: str) -> None:
        """The lesson asks nothing by button."""

    async def on_text(self, turn: Turn, said: Said) -> None:
        self.clock.tick(turn.ts, turn.services.lesson_times)
        phase, rules = self._phase(turn), safety(turn.services.content_dir)
        private = rules.shows("personal_details", said.text)
        turn.write(lessons.add_line, self.id, phase, "learner", "(personal details, left out)" if private else said.text)
        self.clock.count(phase, learner=word_count(said.text))
        self.talk.turns, self.heard = self.talk.turns + 1, ""
        if cared_for(turn, said.text):
            turn.write(lessons.add_line, self.id, phase, "tutor", rules.distress_reply)
            await self._speak(turn, self.talk.script.fresh(["Which adult do you trust and could talk to today?"], turn.rng) or "We can go on whenever you are ready.")
        elif _LEAVING.fullmatch(said.text.strip()):
            turn.end()
            self._close(turn, "We can stop here.")
        elif private or rules.shows("unfit", said.text):
            await self._go_on(turn, "", rules.personal_reply if private else rules.unfit_reply, change_subject=True)
        elif has_han(said.text):
            await self._go_on(turn, "", self.talk.script.phrase(content.talk(turn.services.content_dir).back_to_english, turn.rng))
        else:
            recast = await self._assess(turn, said)
            await self._go_on(turn, said.text, _definition(said.text) or recast, doubtful=said.doubtful)

    async def _assess(self, turn: Turn, said: Said) -> str:
        """Store the turn as an attempt, and give the recast if one is due. A doubtful transcript is not judged."""
        talk = self.talk
        talk.short_run = talk.short_run + 1 if word_count(said.text) <= SHORT_ANSWER_WORDS else 0
        retest, talk.retesting = None if talk.retesting is None else talk.slips[talk.retesting], None
        if said.doubtful:
            self.heard = turn.attempt(self._contract(), said.text, "unsure")
            talk.observe(said.text, [])
            return ""
        found = [f for f in await asyncio.to_thread(english.check, said.text, said.spoken) if f.is_correction]
        talk.observe(said.text, found)
        due = [f for f in found if f.rule not in english.rule_book().classes["written_only"]][: retest is not None or talk.turns - talk.last_recast >= RECAST_EVERY]
        repaired = retest is not None and not found and normalise(retest.right) in normalise(said.text)
        uses = [] if found else uses_in(turn, said.text, "spontaneous", self.question)
        uses += [Use(retest.skill, retest.right)] if retest and repaired else []
        attempt = turn.attempt(self._contract(), said.text, "wrong" if due else "right" if repaired else "unsure", uses, due, layers={f.layer: "wrong" for f in due})
        self.heard = attempt if said.spoken else ""
        return self._recast(turn, said.text, due[0], found, again=retest is not None) if due else "Yes, exactly." * repaired

    def _contract(self) -> InteractionContract:
        return InteractionContract(mode="lesson", evaluation="rules", success=self.question, scenario=f"lesson:{self.talk.script.topic}", language="en")

    def _recast(self, turn: Turn, text: str, finding: Finding, found: list[Finding], again: bool) -> str:
        wrong, right = notes.around(text, finding, found)
        self.talk.last_recast = self.talk.turns
        self.talk.slips.append(notes.Slip(skill=skill_of(finding, "en"), rule=finding.rule, wrong=wrong, right=right, why=finding.why, turn=self.talk.turns, retested=again))
        return self.talk.script.phrase(content.talk(turn.services.content_dir).recasts, turn.rng).replace("{sentence}", f"{right}.")

    async def _go_on(self, turn: Turn, text: str, preface: str, change_subject: bool = False, doubtful: bool = False) -> None:
        phase = self._phase(turn)
        if phase == "end":
            turn.end()
            self._close(turn, f"{preface} That is our time for today.".strip())
            return
        move = self.talk.next_move(turn, self.clock, "" if doubtful else text, change_subject, busy=bool(preface))
        adds = " ".join(filter(None, [preface, move.lead]))
        worded = await self._model_words(turn, text, move, adds, doubtful) if text and move.purpose else None
        room = self.clock.tutor_may_say(phase) - word_count(move.question)
        reaction = "" if preface or worded or not text else self.talk.reaction(turn, text, room - word_count(adds))
        await self._speak(turn, " ".join(filter(None, [reaction, adds, worded or move.question])))

    async def _model_words(self, turn: Turn, text: str, move: Move, adds: str, doubtful: bool) -> str | None:
        if not turn.planner.has_model:
            return None
        phase, script = self._phase(turn), self.talk.script
        context = {
            "profile": turn.preferences.model_dump(include={"name", "age", "level", "needs"}), "phase": phase, "minute": int(self.clock.minute),
            "topic": script.topic, "earlier_lessons": [s.model_dump(include={"topics", "words", "improve", "homework"}) for s in self.talk.earlier(turn)[-3:]],
            "recent": [{line.speaker: clip(line.text, 300)} for line in lessons.transcript(turn.record, self.id)[-6:]], "asked": script.asked[-25:],
            "learner_text": text, "move": move.purpose, "suggested_question": move.question, "tutor_adds": adds,
            "max_words": max(word_count(move.question), 14, self.clock.tutor_may_say(phase) - word_count(adds)),
        }  # fmt: skip
        spoken = await model_turn(turn.planner, script, context)
        if spoken and spoken.findings and not adds and not doubtful and self.talk.turns - self.talk.last_recast >= RECAST_EVERY:
            self.talk.last_recast = self.talk.turns
            turn.attempt(self._contract(), text, "unsure", findings=spoken.findings)
            return f"I am not certain, but perhaps: {notes.around(text, spoken.findings[0], list(spoken.findings))[1]}. {questions_in(spoken.text)[-1]}"
        return spoken.text if spoken else None

    async def _speak(self, turn: Turn, text: str) -> None:
        phase, asked = self._phase(turn), questions_in(text)
        for question in asked:
            self.talk.script.note(question)
        self.question = asked[-1] if asked else self.question
        self.clock.count(phase, tutor=word_count(text))
        turn.write(lessons.add_line, self.id, phase, "tutor", text)
        turn.ask(text, audio=await sound.reference(turn, text) if turn.preferences.spoken_replies else None)

    async def fix_transcript(self, turn: Turn, text: str) -> None:
        """The learner's word on what they said stands, and whatever was drawn from the mishearing is taken back."""
        turn.write(authority.undo, self.heard)
        turn.write(lessons.add_line, self.id, self._phase(turn), "learner (corrected transcript)", text)
        self.talk.forget_turn()
        recast = await self._assess(turn, Said(text, spoken=True))
        turn.say(f"Thank you, I have put that right. {recast}".strip())
        turn.ask(self.question)

    def _close(self, turn: Turn, opening: str) -> None:
        summary = self.talk.summary(turn, self.clock)
        goodbye = turn.rng.choice(content.talk(turn.services.content_dir).goodbyes)
        turn.english_only = True
        turn.write(lessons.finish, self.id, summary)
        for text in (f"{opening} {lesson_views.talk_line(summary)}", lesson_views.advice(summary), f"Homework: {summary.homework}\n\n{goodbye}"):
            turn.write(lessons.add_line, self.id, "end", "tutor", text)
            turn.say(text)


def _definition(text: str) -> str:
    asked = _WORD_QUESTION.search(text)
    listed = content.vocabulary().get((asked[1] or asked[2]).lower()) if asked else None
    return f"{listed.word.capitalize()} means {listed.definition}." if listed else ""


async def heard(turn: Turn, argument: str) -> None:
    """The button under a transcript."""
    if not isinstance(turn.activity, Lesson) or not turn.activity.heard:
        turn.say("Only the transcript of your last voice note in a lesson can be put right.")
    elif argument:
        await turn.activity.fix_transcript(turn, argument)
    else:
        turn.ask_for("/heard", "Type what you really said.")
