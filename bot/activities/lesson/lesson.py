"""/english: the oral lesson. Code keeps the clock and picks each move; a model, if there is one, words it."""

import re
from typing import Any, ClassVar

from bot.activities import sound
from bot.activities.care import answer_distress
from bot.activities.lesson import answers, notes, recasts
from bot.activities.lesson.clock import Clock
from bot.activities.lesson.conversation import RETEST_AFTER_TURNS, SHORT_ANSWER_WORDS, Conversation
from bot.activities.lesson.listening import (
    Intent,
    asked_in_english,
    intent_of,
    is_a_question,
    starter_for,
    statements_in,
    subject_named,
    word_asked_about,
)
from bot.kernel.turn import Activity, Turn
from bot.messages import Attachment
from bot.orchestrator.lesson.script import Move
from bot.orchestrator.lesson.speech import model_turn, questions_in, word_count
from bot.orchestrator.lesson.wrap_up import wrap_up
from bot.views import lessons as lesson_views
from bot.views.words import clip
from engine import courses
from engine.checking.findings import apply
from engine.content import lessons as content
from engine.content.safety import safety
from engine.courses.course import Course
from engine.courses.judging import Said
from engine.lexicon.words import has_han
from engine.practice import attempts, authority
from engine.spans import joined
from engine.store import lessons
from engine.wording import later, tr

NEARLY_ENGLISH = later("That was nearly all English. When a word is missing, try describing it.")
SORRY = (
    later("I'm so sorry. That is a lot to carry, and it may help to talk to a parent, a teacher or a friend."),
    later("It is all right to feel sad. Someone close to you may be glad to listen too."),
    later("That sounds really hard. Be gentle with yourself today, and tell someone you trust how you feel."),
)
STILL_HERE = later(
    "Thank you for telling me. "
    "If it is hard to think of someone, a teacher, a school counsellor or a children's helpline will listen."
)
# After each of these comes an easier question.
REASSURANCES: dict[Intent, str] = {
    "robot": later("I'm an AI tutor, not a person."),
    "repeat": later("No problem, here is an easier one."),
    "shy": later("I can understand you, and every try makes your English better."),
    "chinese": later("We keep to English here, but send me one Chinese word and I will give you its English."),
}
FEWEST_WORDS_BESIDE_CHINESE = 2
FEWEST_MODEL_WORDS = 14
FEWEST_TURNS_TO_SUM_UP = 5
LONGEST_TOPIC = 40


class Lesson(Activity):
    """A timed English conversation."""

    name: ClassVar[str] = "english"
    pausable: ClassVar[bool] = True
    hears_everything: ClassVar[bool] = True
    own_course: ClassVar[Course | None] = courses.ENGLISH

    id: str
    clock: Clock
    talk: Conversation = Conversation()
    question: str = ""
    # The attempt of the last voice note, whose transcript can still be put right.
    heard: str = ""
    # Whether the last turn showed distress.
    upset: bool = False

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        held = turn.activity.stored() if isinstance(turn.activity, cls) else turn.session.paused
        if held:
            cls.model_validate(held)._resume(turn)
        else:
            talk = Conversation(topic_set=notes.speakable(argument)[:LONGEST_TOPIC])
            await cls(id=attempts.new_id(turn.record.now, turn.rng), clock=Clock(last=turn.ts), talk=talk)._open(turn)

    def _resume(self, turn: Turn) -> None:
        turn.begin(self)
        turn.session.paused = None
        self.clock.last = max(turn.ts, self.clock.last)
        turn.ask(joined(" ", [tr("Welcome back."), self.question]))

    async def _open(self, turn: Turn) -> None:
        turn.begin(self)
        turn.write(lessons.start, self.id)
        if turn.services.speech.can_transcribe:
            turn.say(tr("Answer with a voice note, or type. You can end the lesson at any time with /stop."))
        else:
            turn.say(tr("Say each answer aloud, then type it. You can end the lesson at any time with /stop."))
        stock = content.talk(turn.services.content_dir)
        greeting = self.talk.script.phrase(stock.greetings, turn.rng)
        if earlier := self.talk.earlier(turn):
            homework = tr("Your homework was: {homework}", homework=earlier[-1].homework)
            await self._speak(turn, greeting, homework, tr("How did it go?"))
        else:
            await self._speak(turn, greeting, self.talk.script.fresh(stock.warm_ups, turn.rng))

    def _phase(self, turn: Turn) -> str:
        return self.clock.phase(turn.services.lesson_times)

    def on_wake(self, turn: Turn) -> bool:
        lapsed = turn.ts - self.clock.last > turn.services.lesson_times.absence * 60
        if lapsed:
            self._close(turn, tr("You were away for a while, so I closed our lesson."))
        return lapsed

    async def on_stop(self, turn: Turn) -> None:
        self.clock.tick(turn.ts, turn.services.lesson_times)
        await self._have_it_summed_up(turn)
        self._close(turn, tr("We can stop here."))

    async def on_voice(self, turn: Turn, note: Attachment) -> None:
        said = await sound.transcribe(turn, note, courses.ENGLISH.code)
        turn.say(tr("I heard: {text}", text=clip(said.text, 900)), [(tr("Fix the transcript"), "/heard")], long=True)
        await self.on_text(turn, said)

    async def on_button(self, turn: Turn, action: str) -> None:
        """The lesson asks nothing by button."""

    async def on_text(self, turn: Turn, said: Said) -> None:
        rules = safety(turn.services.content_dir)
        is_private = rules.shows("personal_details", said.text)
        self._take_down(turn, said.text, is_private)
        intent = intent_of(said.text)
        was_upset = self.upset
        self.upset = answer_distress(turn, said.text)
        if self.upset:
            turn.write(lessons.add_line, self.id, self._phase(turn), "tutor", rules.distress_reply)
            await self._stay(turn, "", tr("Which adult do you trust and could talk to today?"))
        elif intent == "leave":
            turn.end()
            await self._have_it_summed_up(turn)
            self._close(turn, tr("Of course, we can stop here."))
        elif was_upset or intent == "hurt":
            comfort = tr(STILL_HERE if was_upset else self.talk.script.phrase(SORRY, turn.rng))
            await self._stay(turn, comfort, tr("What would you like to do now: go on talking, or stop for today?"))
        elif intent == "tired":
            await self._stay(turn, tr("That is all right. /stop ends the lesson."), tr("Shall we try an easy one?"))
        elif is_private:
            await self._go_on(turn, rules.personal_reply, wish="")
        elif rules.shows("unfit", said.text):
            await self._go_on(turn, rules.unfit_reply, wish="")
        else:
            await self._respond(turn, said, intent)

    def _take_down(self, turn: Turn, text: str, is_private: bool) -> None:
        """Move the clock on, and add the learner's turn to the counts and the transcript."""
        self.clock.tick(turn.ts, turn.services.lesson_times)
        self.clock.count(self._phase(turn), learner=word_count(text))
        self.talk.turns += 1
        self.heard = ""
        line = tr("(personal details, left out)") if is_private else text
        turn.write(lessons.add_line, self.id, self._phase(turn), "learner", line)

    async def _stay(self, turn: Turn, comfort: str, question: str) -> None:
        """Nothing that was said in distress is corrected, quoted or followed up."""
        invitation = question if self.talk.script.is_new(question) else tr("We can go on whenever you are ready.")
        await self._speak(turn, comfort, invitation)

    def _as_asked(self, text: str, intent: Intent) -> str:
        """Not understanding the question on a new word is asking about that word."""
        if (
            intent == "repeat"
            and not word_asked_about(text)
            and self.talk.words
            and self.talk.words[-1] in self.question
        ):
            return f"what does {self.talk.words[-1]} mean"
        return text

    async def _respond(self, turn: Turn, said: Said, intent: Intent) -> None:
        """A model hears every turn, and what is worked out here is said only if it gives no usable reply."""
        text = asked_in_english(said.text)
        explained = answers.explanation(turn, self._as_asked(text, intent))
        if intent == "why" and self.talk.slips and self.talk.turns - self.talk.slips[-1].turn <= RETEST_AFTER_TURNS:
            explained = explained or self.talk.slips[-1].spoken_why
        if explained and intent == "answer" and _also_answers(text):
            await self._go_on(turn, "", said, built_in=joined(" ", [explained, self._declined(turn, text)]))
        elif explained:
            await self._hold(turn, said, explained, tr("Now have a go at my last question."), known=explained)
        elif text != said.text:
            await self._go_on(turn, "", said, easier=True, built_in=tr("Sorry, I have no definition of that word."))
        elif has_han(said.text) and intent == "answer":
            await self._lead_back_to_english(turn, said)
        elif intent in REASSURANCES:
            await self._go_on(turn, "", said, easier=True, built_in=tr(REASSURANCES[intent]))
        elif intent == "question":
            await self._hold(turn, said, self.question, known=self.question)
        elif intent == "pause":
            await self._hold(turn, said, tr("No hurry. Answer my last question when you are ready."))
        elif intent == "homework":
            await self._hold(turn, said, tr("Yes, please! I am listening."))
        elif intent == "game":
            game = tr("Let's play a talking game. Describe something near you in three sentences, and name it last.")
            await self._hold(turn, said, game)
        elif intent == "time" and self._phase(turn) == "end":
            await self._go_on(turn, "")
        elif intent == "time":
            left = tr(
                "We have about {minutes} minutes left.", minutes=self.clock.minutes_left(turn.services.lesson_times)
            )
            await self._hold(turn, said, left, tr("Now have a go at my last question."), known=left)
        elif intent == "change":
            await self._go_on(turn, "", said, wish=subject_named(said.text), built_in=tr("Of course."))
        elif is_a_question(said.text) and not self.talk.is_retried_in(said.text):
            assessed = await self._assess(turn, said)
            is_answered = assessed.remark and re.search(r"(?i)\b(right|correct|wrong)\W*$", said.text)
            no_answer = "" if is_answered else answers.honest_no(turn, self.talk.script, said.text)
            await self._go_on(turn, assessed.remark, said, built_in=no_answer)
        else:
            assessed = await self._assess(turn, said)
            await self._go_on(turn, assessed.remark, said, assessed.mended)

    def _declined(self, turn: Turn, text: str) -> str:
        """For a question that came beside a Chinese word, and is about something else."""
        is_about_more = is_a_question(text) and has_han(statements_in(text))
        return answers.honest_no(turn, self.talk.script, text) if is_about_more else ""

    async def _hold(self, turn: Turn, said: Said, *sentences: str, known: str = "") -> None:
        """Reply, and make no new move. `known` is a fact for a model to pass on."""
        if self._phase(turn) == "end":
            await self._go_on(turn, known)
            return
        move = Move(self.question, purpose="respond to what they said or asked, then invite them to go on")
        worded = await self._model_words(turn, said, move, adds="", known=known, holds=True)
        await self._speak(turn, *([worded] if worded else sentences))

    async def _lead_back_to_english(self, turn: Turn, said: Said) -> None:
        if word_count(notes.speakable(said.text)) > SHORT_ANSWER_WORDS:
            reminder = tr(NEARLY_ENGLISH)
        else:
            reminder = self.talk.script.phrase(content.talk(turn.services.content_dir).back_to_english, turn.rng)
        await self._go_on(turn, "", said, easier=True, built_in=reminder)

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
        built_in: str = "",
    ) -> None:
        """`said` is the turn to react to, and `built_in` the reaction where no model gives one.

        A `wish` changes the topic, to the one that it names if it names one.
        """
        phase = self._phase(turn)
        if phase in ("wrap-up", "end"):
            await self._have_it_summed_up(turn)
        if phase == "end":
            turn.end()
            self._close(turn, joined(" ", [built_in, preface, tr("That is our time for today.")]))
            return
        if easier:
            self.talk.at_ease = 0
        move = self.talk.next_move(turn, self.clock, mended, wish, busy=bool(preface or built_in))
        adds = joined(" ", [preface, move.lead])
        if said and (worded := await self._model_words(turn, said, move, adds)):
            await self._speak(turn, *([adds, worded] if move.purpose else [worded, adds, move.question]))
            return
        room = self.clock.tutor_may_say(phase) - word_count(move.question) - word_count(adds)
        reaction = built_in or (self.talk.reaction(turn, said.text, room) if said and not preface else "")
        starter = ""
        if self.talk.short_run and move.purpose and not built_in:
            starter = tr('You could start with "{words}".', words=starter_for(move.question))
        await self._speak(turn, reaction, adds, move.question, starter)

    async def _have_it_summed_up(self, turn: Turn) -> None:
        """A model is asked once a lesson."""
        if turn.planner.has_model and not self.talk.model_was_asked and self.talk.turns >= FEWEST_TURNS_TO_SUM_UP:
            self.talk.model_was_asked = True
            self.talk.written = await wrap_up(turn.planner, lessons.transcript(turn.record, self.id), self.talk.words)

    async def _model_words(
        self, turn: Turn, said: Said, move: Move, adds: str, known: str = "", holds: bool = False
    ) -> str | None:
        if not turn.planner.has_model:
            return None
        ending = "free" if holds else "question" if move.purpose else "no question"
        context = self._context(turn, said.text, move, adds) | {"ending": ending, "known": known}
        line = await model_turn(turn.planner, self.talk.script, context)
        if line is None:
            return None
        recast = [claim for claim in turn.claims if claim.answer == said.text]
        repaired = {apply(said.text, [claim]) for claim in recast}
        more = [finding for finding in line.findings if apply(said.text, [finding]) not in repaired]
        if not more or said.doubtful or not (recast or self.talk.may_recast):
            return line.text
        self.talk.last_recast = self.talk.turns
        turn.attempt(recasts.contract(self.talk, self.question), said.text, "unsure", findings=more)
        wrong, right = notes.around(said.text, more[0], [])
        suggestion = tr('I am not certain, but perhaps "{right}", not "{wrong}".', right=right, wrong=wrong)
        self.talk.suggestions.append(suggestion)
        return f"{suggestion} {line.text}"

    def _context(self, turn: Turn, text: str, move: Move, adds: str) -> dict[str, Any]:
        phase = self._phase(turn)
        remembered = {"topics", "words", "improve", "homework"}
        room = self.clock.tutor_may_say(phase) - word_count(adds)
        return {
            "profile": turn.preferences.model_dump(include={"name", "age", "level", "needs", "interests"}),
            "phase": phase,
            "minute": int(self.clock.minute),
            "topic": self.talk.own_subject or self.talk.script.topic,
            "short_answers": self.talk.short_run,
            "earlier_lessons": [summary.model_dump(include=remembered) for summary in self.talk.earlier(turn)[-3:]],
            "recent": [{line.speaker: clip(line.text, 300)} for line in lessons.transcript(turn.record, self.id)[-6:]],
            "asked": self.talk.script.asked[-25:],
            "learner_text": text,
            "move": move.purpose,
            "suggested_question": move.question,
            "tutor_adds": adds,
            "most_claims": int(bool(turn.claims) or self.talk.may_recast),
            "max_words": max(word_count(move.question), FEWEST_MODEL_WORDS, room),
        }

    async def _speak(self, turn: Turn, *sentences: str) -> None:
        text = joined(" ", sentences)
        for question in questions_in(text):
            self.talk.script.note(question)
            self.question = question
        self.clock.count(self._phase(turn), tutor=word_count(text))
        turn.write(lessons.add_line, self.id, self._phase(turn), "tutor", text)
        audio = await sound.reference(turn, text) if turn.preferences.spoken_replies else None
        turn.ask(text, audio=audio)

    async def fix_transcript(self, turn: Turn, text: str) -> None:
        """The learner's word on what they said stands, and whatever was drawn from the mishearing is taken back."""
        turn.write(authority.undo, self.heard)
        turn.write(lessons.add_line, self.id, self._phase(turn), "learner (corrected transcript)", text)
        self.talk.forget_turn()
        assessed = await self._assess(turn, Said(text, spoken=True))
        turn.say(joined(" ", [tr("Thank you, I have put that right."), assessed.remark]))
        turn.ask(self.question)

    def _close(self, turn: Turn, opening: str) -> None:
        summary = self.talk.summary(turn, self.clock)
        goodbye = turn.rng.choice(content.talk(turn.services.content_dir).goodbyes)
        homework = tr("Homework: {homework}", homework=summary.homework)
        turn.english_only = True
        turn.write(lessons.finish, self.id, summary)
        for text in (
            f"{opening} {lesson_views.talk_line(summary)}",
            lesson_views.advice(summary),
            f"{homework}\n\n{goodbye}",
        ):
            turn.write(lessons.add_line, self.id, "end", "tutor", text)
            turn.say(text, role="feedback")


def _also_answers(text: str) -> bool:
    """Beside what it wants explained, the turn says something of its own."""
    stated = statements_in(text)
    if re.search(r"(?i)\b(say|english|mean|understand|know)", stated):
        return False
    return word_count(stated) > (FEWEST_WORDS_BESIDE_CHINESE if has_han(stated) else SHORT_ANSWER_WORDS)


async def heard(turn: Turn, argument: str) -> None:
    """The button under a transcript."""
    if not isinstance(turn.activity, Lesson) or not turn.activity.heard:
        turn.say(tr("Only the transcript of your last voice note in a lesson can be put right."))
    elif argument:
        await turn.activity.fix_transcript(turn, argument)
    else:
        turn.ask_for("/heard", tr("Type what you really said."))
