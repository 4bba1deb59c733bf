"""/english: the oral lesson. Code keeps the clock and the rules. A model leads the talk, or else the script does."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import ClassVar

from bot.features.lesson import answers, briefing, focus, moves, notes, recasts
from bot.features.lesson.answers import REASSURANCES
from bot.features.lesson.clock import FEWEST_WORDS, Clock
from bot.features.lesson.conversation import SHORT_ANSWER_WORDS, Conversation, planner_for
from bot.features.lesson.script import starter_for
from bot.features.lesson.speech import questions_in, word_count
from bot.features.lesson.wrap_up import wrap_up
from bot.kernel import readiness
from bot.kernel.turn import Activity, Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import ABOUT_LANGUAGE, Answer, Kind, Request
from bot.messages import Button
from bot.tasks import english, hearing, playing
from bot.views import lessons as lesson_views
from bot.views.lessons import LEFT_OUT
from engine import courses
from engine.content import lessons as content
from engine.content.patterns import normalise
from engine.content.safety import safety
from engine.courses.course import Course
from engine.courses.judging import Said
from engine.errors import BackendFailed
from engine.lexicon.words import has_han
from engine.practice import attempts, authority
from engine.reports import assignments
from engine.spans import joined
from engine.speech.audio import BadAudio
from engine.store import lessons
from engine.wording import later, tr

NEARLY_ENGLISH = later("That was nearly all English. When a word is missing, try describing it.")
# After each of these the same question stands.
INVITATIONS: dict[Kind, str] = {
    "pause": later("No hurry. Answer my last question when you are ready."),
    "homework": later("Yes, please! I am listening."),
    "game": later("Let's play a talking game. Describe something near you in three sentences, and name it last."),
}
GO_ON = later("Now have a go at my last question.")
_OWN_REQUESTS: set[Kind] = {
    *(ABOUT_LANGUAGE - {"write"}),
    *REASSURANCES,
    *INVITATIONS,
    *("stop", "topic", "chat", "time", "repeat", "slower", "hint", "answer", "open", "asks"),
}
LONGEST_TURN = 4096
FEWEST_WORDS_BESIDE_CHINESE = 2
FEWEST_TURNS_TO_SUM_UP = 5
LONGEST_TOPIC = 40
WORDS_AROUND_A_REPEAT = 2
# Azure charges for these a second time, beside the transcript.
SECONDS_ASSESSED_BY_AZURE = 150


class Lesson(Activity):
    """A timed English conversation."""

    name: ClassVar[str] = "english"
    pausable: ClassVar[bool] = True
    own_course: ClassVar[Course | None] = courses.ENGLISH

    id: str
    clock: Clock
    talk: Conversation = Conversation()
    question: str = ""
    # The attempt of the last voice note, whose transcript can still be put right.
    heard: str = ""
    # The correction that was just given, which the pupil may say back.
    to_say: str = ""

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
        turn.in_background("listening", partial(readiness.for_answers, turn.services, courses.ENGLISH))
        if turn.services.speech.can_transcribe:
            turn.say(tr("Answer with a voice note, or type. You can end the lesson at any time with /stop."))
        else:
            turn.say(tr("Say each answer aloud, then type it. You can end the lesson at any time with /stop."))
        stock = content.talk(turn.services.content_dir)
        greeting = self.talk.script.phrase(stock.greetings, turn.rng)
        if earlier := lessons.taken(turn.record):
            homework = tr("Your homework was: {homework}", homework=earlier[-1][1].homework)
            followed = self.talk.working_on(turn)
            reminder = tr("Today, take care with {error}.", error=focus.title(followed)) if followed else ""
            await self._speak(turn, greeting, reminder, homework, tr("How did it go?"))
        else:
            await self._speak(turn, greeting, self.talk.script.fresh(stock.warm_ups, turn.rng))

    @property
    def _now(self) -> answers.Moment:
        return answers.Moment(self.talk, self.clock, self.question)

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

    async def on_button(self, turn: Turn, action: str) -> None:
        """Its one button plays the correction, to be said back."""
        self.clock.tick(turn.ts, turn.services.lesson_times)
        turn.ask(tr('Say: "{words}".', words=self.to_say), audio=await playing.offered(turn, self.to_say))

    def _says_it_back(self, text: str) -> bool:
        """In a longer phrase one word may differ, as its tense may."""
        wanted = normalise(self.to_say).split()
        said = normalise(text).split()
        missing = Counter(wanted) - Counter(said)
        is_the_slip = normalise(self.talk.slips[-1].wrong) in normalise(text) if self.talk.slips else False
        is_close = missing.total() <= (len(wanted) > 3) and not is_the_slip
        return bool(wanted) and is_close and len(said) <= len(wanted) + WORDS_AROUND_A_REPEAT

    async def _listen_to(self, turn: Turn, said: Said) -> None:
        """Measure a voice note."""
        if said.spoken and said.text and not has_han(said.text):
            may_spend = sum(note.seconds for note in self.talk.notes_heard) < SECONDS_ASSESSED_BY_AZURE
            with suppress(BadAudio, BackendFailed):
                self.talk.notes_heard.append(await hearing.delivery_of(turn, said, may_spend))

    def _keep_words_asked_for(self, turn: Turn, text: str, request: Request | None) -> None:
        for word in [] if turn.planner.is_unfit(text) else english.words_asked_for(turn.lexicon, text, request):
            self.talk.keep_asked_for(turn, word)

    def open_task(self, turn: Turn) -> OpenTask:
        return OpenTask("talk", language=courses.ENGLISH, longest=LONGEST_TURN)

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        """A model hears every turn, and what is worked out here is said only if it gives no usable reply."""
        said = answer.said
        rules = safety(turn.services.content_dir)
        says_it_back = self._says_it_back(said.text)
        self._take_down(turn, said.text)
        self.clock.count(self._phase(turn), learner=word_count(said.text))
        if says_it_back and self._phase(turn) != "end":
            await self._speak(turn, tr("Yes, that's it."), self.question)
            return
        await self._listen_to(turn, said)
        self._keep_words_asked_for(turn, said.text, answer.aside)
        self.talk.turns += 1
        if said.spoken:
            turn.messages[-1].buttons = [Button(tr("Fix the transcript"), "/heard")]
        if turn.planner.is_unfit(said.text):
            await self._go_on(turn, rules.unfit_reply, wish="")
        elif has_han(said.text):
            await self._meet_chinese(turn, answer)
        elif turn.has_cleared_words or (answer.may_be and not answer.aside):
            if word_count(said.text) <= SHORT_ANSWER_WORDS:
                self.talk.short_run += 1
            await self._go_on(turn, "", said)
        elif answer.aside and not self.talk.is_retried_in(said.text):
            await self._answer_both(turn, said, answer.aside)
        else:
            assessed = await self._assess(turn, said)
            await self._go_on(turn, assessed.remark, said, assessed.mended)

    def _take_down(self, turn: Turn, text: str) -> None:
        """Move the clock on, and add the learner's words to the transcript."""
        self.clock.tick(turn.ts, turn.services.lesson_times)
        self.heard = ""
        self.to_say = ""
        is_kept = bool(text) and not turn.has_cleared_words and not turn.planner.is_unfit(text)
        turn.write(lessons.add_line, self.id, self._phase(turn), "learner", text if is_kept else tr(LEFT_OUT))

    async def _meet_chinese(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        in_english = english.in_english(turn.lexicon, said.text)
        if in_english and word_count(said.text) > FEWEST_WORDS_BESIDE_CHINESE:
            asks_more = answer.aside is not None and answer.aside.kind not in ABOUT_LANGUAGE
            reply = answers.reply_to(turn, self._now, answer.aside) if answer.aside and asks_more else ""
            await self._go_on(turn, "", said, built_in=joined(" ", [in_english, reply]))
        elif in_english:
            await self._hold(turn, said, in_english, tr(GO_ON), known=in_english)
        else:
            await self._lead_back_to_english(turn, said)

    async def _answer_both(self, turn: Turn, said: Said, aside: Request) -> None:
        """The turn asks something. What else it says is judged."""
        assessed = recasts.Assessed("") if aside.text == said.text else await self._assess(turn, said)
        if aside.kind in ("topic", "chat"):
            await self._go_on(turn, assessed.remark, said, wish=_subject(aside), built_in=tr("Of course."))
        elif aside.kind == "write" and assessed.remark:
            await self._go_on(turn, assessed.remark, said)
        else:
            await self._go_on(turn, assessed.remark, said, built_in=answers.reply_to(turn, self._now, aside))

    async def on_request(self, turn: Turn, request: Request) -> bool:
        """A request is talk, but is not judged."""
        if self._says_it_back(request.text):
            await self.on_answer(turn, Answer(Said(request.text)))
            return True
        if request.kind not in _OWN_REQUESTS:
            return False
        if request.kind in ABOUT_LANGUAGE:
            self._keep_words_asked_for(turn, request.text, request)
        rules = safety(turn.services.content_dir)
        said = Said(request.text)
        self._take_down(turn, request.text)
        self.clock.count(self._phase(turn), learner=word_count(request.text))
        if turn.planner.is_unfit(request.text):
            await self._go_on(turn, rules.unfit_reply, wish="")
        elif not request.text:
            await self._go_on(turn, "", wish="")
        elif request.kind == "stop":
            turn.end()
            await self._have_it_summed_up(turn)
            self._close(turn, tr("Of course, we can stop here."))
        elif request.kind in ("topic", "chat"):
            await self._change_topic(turn, said, request)
        elif request.kind in REASSURANCES:
            if request.kind == "unknown":
                self.talk.short_run += 1
            given_up = self.talk.take_retest()
            answer = tr('I would say "{words}".', words=given_up.right) if given_up else ""
            await self._go_on(turn, answer, said, easier=True, built_in=tr(REASSURANCES[request.kind]))
        elif request.kind in INVITATIONS:
            await self._hold(turn, said, tr(INVITATIONS[request.kind]))
        elif request.kind in ("repeat", "slower", "sound"):
            await self._say_aloud(turn, request)
        elif fact := answers.fact_for(turn, self._now, request):
            await self._hold(turn, said, fact, tr(GO_ON), known=fact)
        elif request.kind in ("hint", "answer", "mean", "examples") and not request.named:
            starter = tr('You could start with "{words}".', words=starter_for(self.question))
            await self._hold(turn, said, self.question, starter, tr('Or say "skip" for an easier question.'))
        else:
            await self._hold(turn, said, answers.reply_to(turn, self._now, request), tr(GO_ON))
        return True

    async def _change_topic(self, turn: Turn, said: Said, request: Request) -> None:
        """A subject that is named only in Chinese cannot be said back, so the pupil is asked for it."""
        if request.about and not _subject(request):
            await self._hold(
                turn, said, tr("Of course. Tell me about it in English. What is it, and why do you like it?")
            )
        else:
            await self._go_on(turn, "", said, wish=_subject(request), built_in=tr("Of course."))

    async def _say_aloud(self, turn: Turn, request: Request) -> None:
        """Play a word that was asked about, or the question again, even if turns are not usually spoken."""
        is_on_a_word = request.kind == "sound" and bool(request.about) and not has_han(request.about)
        if is_on_a_word:
            await playing.play(turn, request.about, caption=notes.speakable(request.about))
            await self._speak(turn, tr(GO_ON))
            return
        is_slow = request.kind == "slower"
        text = joined(" ", [tr("Slowly:") if is_slow else tr("Once more:"), self.question])
        turn.write(lessons.add_line, self.id, self._phase(turn), "tutor", text)
        turn.ask(text, audio=await playing.reference(turn, self.question, slow=is_slow))

    async def _hold(self, turn: Turn, said: Said, *sentences: str, known: str = "") -> None:
        """Reply, and make no new move. `known` is a fact for a model to pass on."""
        if self._phase(turn) == "end":
            await self._go_on(turn, known)
            return
        direction = "Respond to what they said or asked, then invite them to go on."
        led = await briefing.next_turn(
            turn, self.id, self.talk, self.clock, said, direction=direction, known=known, is_an_answer=True
        )
        await self._speak(turn, *([led] if led else sentences))

    async def _lead_back_to_english(self, turn: Turn, said: Said) -> None:
        if word_count(notes.speakable(said.text)) > SHORT_ANSWER_WORDS:
            reminder = tr(NEARLY_ENGLISH)
        else:
            reminder = self.talk.script.phrase(content.talk(turn.services.content_dir).back_to_english, turn.rng)
        await self._go_on(turn, "", said, easier=True, built_in=reminder)

    async def _assess(self, turn: Turn, said: Said) -> recasts.Assessed:
        assessed = await recasts.assess(turn, self.talk, self.question, said)
        self.heard = assessed.attempt if said.spoken else ""
        self.to_say = assessed.to_say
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
        self.talk.script.is_brief = self.clock.room(phase) < FEWEST_WORDS
        busy = bool(preface or built_in)
        is_the_models = said and (built_in or not moves.needs_its_own_move(self.talk, turn, self.clock, busy))
        if said and is_the_models and planner_for(turn).can("lesson"):
            direction = "Ask something easier." if easier else moves.direction(self.talk, turn, self.clock, wish)
            if led := await briefing.next_turn(
                turn, self.id, self.talk, self.clock, said, direction=direction, said_first=preface
            ):
                await self._speak(turn, preface, led)
                return
        move = moves.next_move(self.talk, turn, self.clock, mended, wish, busy)
        adds = joined(" ", [preface, move.lead])
        room = self.clock.room(phase) - word_count(move.question) - word_count(adds)
        reaction = built_in or (moves.reaction(self.talk, turn, said.text, room) if said and not preface else "")
        starter = ""
        if self.talk.short_run and move.is_open and not built_in:
            starter = tr('You could start with "{words}".', words=starter_for(move.question))
        await self._speak(turn, reaction, adds, move.question, starter)

    async def _have_it_summed_up(self, turn: Turn) -> None:
        """A model is asked once a lesson."""
        if (
            planner_for(turn).can("wrap_up")
            and not self.talk.model_was_asked
            and self.talk.turns >= FEWEST_TURNS_TO_SUM_UP
        ):
            self.talk.model_was_asked = True
            self.talk.written = await wrap_up(
                planner_for(turn), lessons.transcript(turn.record, self.id), self.talk.words
            )

    async def _speak(self, turn: Turn, *sentences: str) -> None:
        text = joined(" ", sentences)
        for question in questions_in(text):
            self.talk.script.note(question)
            self.question = question
        self.clock.count(self._phase(turn), tutor=word_count(text))
        turn.write(lessons.add_line, self.id, self._phase(turn), "tutor", text)
        audio = await playing.offered(turn, text) if turn.preferences.spoken_replies else None
        turn.ask(text, [(tr("Say it back"), "say")] if self.to_say else [], audio=audio)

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
        earlier = [one.delivery for _, one in lessons.taken(turn.record) if one.delivery]
        sound = lesson_views.sound_line(summary, earlier, turn.preferences.is_adult)
        turn.write(lessons.finish, self.id, summary)
        if summary.minutes >= lessons.SHORTEST_LESSON_MINUTES:
            turn.write(assignments.set_after_a_lesson, self.id, summary.homework)
            homework = joined(" ", [homework, tr("You can hand it in from /today.")])
        for text in (
            joined(" ", [opening, lesson_views.talk_line(summary), sound]),
            joined(
                "\n\n", [lesson_views.advice(summary), focus.progress(summary.focus) if self.talk.full_answers else ""]
            ),
            f"{homework}\n\n{goodbye}",
        ):
            turn.write(lessons.add_line, self.id, "end", "tutor", text)
            turn.say(text, role="feedback", in_english=True)


def _subject(request: Request) -> str:
    """What the pupil wants to talk about, as the tutor would say it back."""
    return re.sub(r"(?i)\b(my|our)\b", "your", notes.speakable(request.about))[:LONGEST_TOPIC]


async def heard(turn: Turn, argument: str) -> None:
    """The button under a transcript."""
    if not isinstance(turn.activity, Lesson) or not turn.activity.heard:
        turn.say(tr("Only the transcript of your last voice note in a lesson can be put right."))
    elif argument:
        await turn.activity.fix_transcript(turn, argument)
    else:
        turn.ask_for("/heard", tr("Type what you really said."))
