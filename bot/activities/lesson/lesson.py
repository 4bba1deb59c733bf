"""/english: the oral lesson. Code keeps the clock and picks each move; a model, if there is one, words it."""

from typing import Any, ClassVar

from bot.activities import sound
from bot.activities.care import cared_for
from bot.activities.lesson import notes, recasts
from bot.activities.lesson.clock import Clock
from bot.activities.lesson.conversation import SHORT_ANSWER_WORDS, Conversation
from bot.activities.lesson.listening import Intent, intent_of, word_asked_about
from bot.activities.turn import Activity, Turn
from bot.messages import Attachment
from bot.orchestrator.lesson.script import Move
from bot.orchestrator.lesson.speech import model_turn, questions_in, word_count
from bot.views import lessons as lesson_views
from bot.views.words import clip
from engine.content import definitions
from engine.content import lessons as content
from engine.content.safety import safety
from engine.lexicon.words import has_han
from engine.practice import attempts, authority
from engine.practice.evaluation import Said
from engine.store import lessons

NEARLY_ENGLISH = "That was nearly all English. When a word is missing, try describing it."
SORRY = (
    "I'm so sorry. That is a lot to carry, and it may help to talk to a parent, a teacher or a friend.",
    "It is all right to feel sad. Someone close to you may be glad to listen too.",
    "That sounds really hard. Be gentle with yourself today, and tell someone you trust how you feel.",
)
STILL_HERE = (
    "Thank you for telling me. If it is hard to think of someone, a teacher, a school counsellor or a children's"
    " helpline will listen."
)


class Lesson(Activity):
    """`heard` is the attempt of the last voice note, whose transcript can still be put right."""

    name: ClassVar[str] = "english"
    id: str
    clock: Clock
    talk: Conversation = Conversation()
    question: str = ""
    heard: str = ""
    upset: bool = False

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        held = turn.activity.stored() if isinstance(turn.activity, cls) else turn.session.paused
        lesson = (
            cls.model_validate(held)
            if held
            else cls(id=attempts.new_id(turn.record.now, turn.rng), clock=Clock(last=turn.ts))
        )
        turn.begin(lesson)
        turn.session.paused = None
        if held:
            lesson.clock.last = max(turn.ts, lesson.clock.last)
            turn.ask(f"Welcome back. {lesson.question}")
            return
        turn.write(lessons.start, lesson.id)
        wording, script = content.talk(turn.services.content_dir), lesson.talk.script
        how = (
            "Answer with a voice note, or type."
            if turn.services.speech.can_transcribe
            else "Say each answer aloud, then type it."
        )
        turn.say(f"{how} You can end the lesson at any time with /stop.")
        await lesson._speak(
            turn, f"{script.phrase(wording.greetings, turn.rng)} {script.fresh(wording.warm_ups, turn.rng)}"
        )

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
        turn.write(
            lessons.add_line, self.id, phase, "learner", "(personal details, left out)" if private else said.text
        )
        self.clock.count(phase, learner=word_count(said.text))
        self.talk.turns, self.heard = self.talk.turns + 1, ""
        intent, was_upset, self.upset = intent_of(said.text), self.upset, False
        if cared_for(turn, said.text):
            self.upset = True
            turn.write(lessons.add_line, self.id, phase, "tutor", rules.distress_reply)
            await self._stay(turn, "", "Which adult do you trust and could talk to today?")
        elif intent == "leave":
            turn.end()
            self._close(turn, "Of course, we can stop here.")
        elif was_upset or intent == "hurt":
            await self._stay(
                turn,
                STILL_HERE if was_upset else self.talk.script.phrase(SORRY, turn.rng),
                "What would you like to do now: go on talking, or stop for today?",
            )
        elif private or rules.shows("unfit", said.text):
            await self._go_on(turn, rules.personal_reply if private else rules.unfit_reply, wish="")
        else:
            await self._respond(turn, said, intent)

    async def _stay(self, turn: Turn, words: str, question: str) -> None:
        """Nothing that was said in distress is corrected, quoted or followed up."""
        invitation = question if self.talk.script.is_new(question) else "We can go on whenever you are ready."
        await self._speak(turn, f"{words} {invitation}".strip())

    async def _respond(self, turn: Turn, said: Said, intent: Intent) -> None:
        wording, talk = content.talk(turn.services.content_dir), self.talk
        asked_about = word_asked_about(said.text) or (
            talk.words[-1] if intent == "repeat" and talk.words and talk.words[-1] in self.question else ""
        )
        if asked_about and (listed := definitions.find(asked_about)):
            await self._explain(turn, listed)
        elif asked_about and not turn.planner.has_model:
            await self._go_on(turn, "Sorry, I have no definition of that word. Here is another question.", easier=True)
        elif has_han(said.text):
            nearly = word_count(notes.speakable(said.text)) > SHORT_ANSWER_WORDS
            reminder = NEARLY_ENGLISH if nearly else talk.script.phrase(wording.back_to_english, turn.rng)
            await self._go_on(turn, reminder, easier=not nearly)
        elif intent == "pause" and self._phase(turn) != "end":
            await self._speak(turn, "No hurry. Answer my last question when you are ready.")
        elif intent == "change":
            await self._go_on(turn, "Of course.", wish=said.text.lower().rpartition("talk about")[2])
        elif intent in ("repeat", "robot") and not turn.planner.has_model:
            await self._go_on(
                turn,
                "I'm an AI tutor, not a person." if intent == "robot" else "No problem, here is an easier one.",
                easier=True,
            )
        else:
            assessed = await self._assess(turn, said)
            await self._go_on(turn, assessed.remark, said, assessed.mended)

    async def _explain(self, turn: Turn, entry: definitions.Entry) -> None:
        """The question that held the word is still waiting for its answer."""
        meaning = f'"{entry.word.hanzi.capitalize()}" means {entry.word.gloss}.'
        if self._phase(turn) == "end":
            await self._go_on(turn, meaning)
        else:
            example = "" if "?" in entry.example else f" For example: {entry.example}"
            await self._speak(turn, f"{meaning}{example} Now have a go at my last question.")

    async def _assess(self, turn: Turn, said: Said) -> recasts.Assessed:
        assessed = await recasts.assess(turn, self.talk, self.question, said)
        self.heard = assessed.attempt if said.spoken else ""
        return assessed

    async def _go_on(
        self,
        turn: Turn,
        preface: str,
        said: Said | None = None,
        mended: str = "",
        wish: str | None = None,
        easier: bool = False,
    ) -> None:
        """`said` is an answer to react to. A `wish` changes the topic, to one that it names if there is one."""
        phase = self._phase(turn)
        if phase == "end":
            turn.end()
            self._close(turn, f"{preface} That is our time for today.".strip())
            return
        self.talk.at_ease = 0 if easier else self.talk.at_ease
        move = self.talk.next_move(turn, self.clock, mended, wish, busy=bool(preface))
        adds = " ".join(filter(None, [preface, move.lead]))
        worded = await self._model_words(turn, said, move, adds) if said and move.purpose else None
        room = self.clock.tutor_may_say(phase) - word_count(move.question)
        reaction = (
            self.talk.reaction(turn, said.text, room - word_count(adds)) if said and not (preface or worded) else ""
        )
        await self._speak(turn, " ".join(filter(None, [reaction, adds, worded or move.question])))

    async def _model_words(self, turn: Turn, said: Said, move: Move, adds: str) -> str | None:
        if not turn.planner.has_model:
            return None
        text = said.text
        spoken = await model_turn(turn.planner, self.talk.script, self._context(turn, text, move, adds))
        if spoken and spoken.findings and not (adds or said.doubtful) and self.talk.may_recast:
            self.talk.last_recast = self.talk.turns
            turn.attempt(recasts.contract(self.talk, self.question), text, "unsure", findings=spoken.findings)
            _, better = notes.around(text, spoken.findings[0], list(spoken.findings))
            return f"I am not certain, but perhaps: {better}. {questions_in(spoken.text)[-1]}"
        return spoken.text if spoken else None

    def _context(self, turn: Turn, text: str, move: Move, adds: str) -> dict[str, Any]:
        phase, script = self._phase(turn), self.talk.script
        remembered = {"topics", "words", "improve", "homework"}
        return {
            "profile": turn.preferences.model_dump(include={"name", "age", "level", "needs"}),
            "phase": phase,
            "minute": int(self.clock.minute),
            "topic": script.topic,
            "earlier_lessons": [summary.model_dump(include=remembered) for summary in self.talk.earlier(turn)[-3:]],
            "recent": [{line.speaker: clip(line.text, 300)} for line in lessons.transcript(turn.record, self.id)[-6:]],
            "asked": script.asked[-25:],
            "learner_text": text,
            "move": move.purpose,
            "suggested_question": move.question,
            "tutor_adds": adds,
            "max_words": max(word_count(move.question), 14, self.clock.tutor_may_say(phase) - word_count(adds)),
        }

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
        assessed = await self._assess(turn, Said(text, spoken=True))
        turn.say(f"Thank you, I have put that right. {assessed.remark}".strip())
        turn.ask(self.question)

    def _close(self, turn: Turn, opening: str) -> None:
        summary = self.talk.summary(turn, self.clock)
        goodbye = turn.rng.choice(content.talk(turn.services.content_dir).goodbyes)
        turn.english_only = True
        turn.write(lessons.finish, self.id, summary)
        for text in (
            f"{opening} {lesson_views.talk_line(summary)}",
            lesson_views.advice(summary),
            f"Homework: {summary.homework}\n\n{goodbye}",
        ):
            turn.write(lessons.add_line, self.id, "end", "tutor", text)
            turn.say(text)


async def heard(turn: Turn, argument: str) -> None:
    """The button under a transcript."""
    if not isinstance(turn.activity, Lesson) or not turn.activity.heard:
        turn.say("Only the transcript of your last voice note in a lesson can be put right.")
    elif argument:
        await turn.activity.fix_transcript(turn, argument)
    else:
        turn.ask_for("/heard", "Type what you really said.")
