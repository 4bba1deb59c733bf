"""One review question about one word."""

import re
from typing import Literal

from bot.activities import sound
from bot.activities.session import Undo
from bot.activities.tasks import questions
from bot.activities.tasks.base import Done, Task, picked, tick
from bot.activities.tasks.evidence import uses_in
from bot.activities.tasks.speaking import judge_recording
from bot.activities.turn import Turn
from bot.messages import Attachment
from bot.orchestrator.rounds import Kind, plainest_kind
from bot.views import claims as claim_views
from bot.views.words import clip, example_of
from engine.checking.findings import Finding
from engine.lexicon import pinyin, senses
from engine.lexicon.words import Word, has_han
from engine.practice import answers
from engine.practice.answers import Judgement
from engine.practice.evaluation import Said, Target, evaluate, tone_finding
from engine.practice.records import InteractionContract, Outcome, Use
from engine.reports import items
from engine.scheduling import reviews
from engine.scheduling.memory import FIRST_MEETING_CAP, PASS, recall_grade

MAX_RETURNS = 2
PARTLY, NOT_RECOGNISED, BLANK = 2, 1, 0
_MODALITY = {"meaning": "reading", "dictation": "listening", "say": "speaking"}
_GIVING_UP = re.compile(r"(\?+|？+|idk|i don'?t know|dont know|no idea|dunno|pass|skip|i forgot|forgot)[.!]?")
_LOST = re.compile(r"(what|huh|sorry)\?+|(this is |it'?s )?too (hard|difficult)\W*|i don'?t understand\W*|hint\W*")


class CardTask(Task):
    """`first` is a first meeting.

    An `extra` question is practice and moves no schedule. `seen` means the answer was just shown.
    """

    task: Literal["card"] = "card"
    item: str
    kind: Kind
    first: bool = False
    extra: bool = False
    seen: bool = False
    returns: int = 0
    hints: int = 0
    options: list[str] = []

    def word(self, turn: Turn) -> Word:
        return items.resolve(turn.record, self.item)

    async def ask(self, turn: Turn) -> None:
        await self.ask_about(turn, self.word(turn))

    async def ask_about(self, turn: Turn, word: Word) -> None:
        audio = await sound.reference(turn, word.hanzi) if self.kind == "dictation" else None
        if self.kind == "dictation" and audio is None:
            self.kind = plainest_kind(word, "word")
        if self.kind == "meaning" and not self.options:
            self.options = questions.options(turn, word)
        choices = [(option, f"pick {index}") for index, option in enumerate(self.options)] + [("Hint", "hint")] * (
            self.hints < 2
        )
        turn.ask(
            questions.prompt(turn, word, self.kind), [*choices, ("Don't know", "blank"), ("Bury", "bury")], audio=audio
        )

    async def press(self, turn: Turn, action: str) -> Done | None:
        word = self.word(turn)
        if action == "hint":
            self.hints += 1
            turn.say(questions.hint(turn, word, self.kind, self.hints))
            self.options = questions.narrowed(turn, word, self.options) if self.hints > 1 else self.options
            await self.ask_about(turn, word)
            return None
        if action == "bury":
            return set_aside(turn, word, known=False)
        if action == "blank":
            return self._settle(turn, word, "", Judgement("wrong"))
        chosen = self.options[int(action.removeprefix("pick "))]
        return self._settle(
            turn, word, chosen, Judgement("right" if chosen == questions.label(word) else "wrong"), typed=False
        )

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        word, text = self.word(turn), said.text.strip()
        if has_han(text) and not word.is_chinese:
            turn.say("Please answer in English.")
            return None
        if self.kind == "meaning" and answers.means(turn.lexicon, word, text):
            return self._settle(turn, word, text, Judgement("right"))
        if _GIVING_UP.fullmatch(text.lower()) and text.lower() != word.hanzi:
            return await self.press(turn, "blank")
        if _LOST.fullmatch(text.lower()) and self.hints < 2:
            return await self.press(turn, "hint")
        if self.kind == "meaning":
            return await self._pick_typed(turn, text)
        if self.kind == "sentence":
            return self._sentence(turn, word, said)
        judged = self._judge(turn, word, said)
        if problem := self._not_an_answer(turn, word, said, judged):
            turn.say(problem)
            return None
        return self._settle(turn, word, text, judged)

    async def listen(self, turn: Turn, note: Attachment) -> Done | None:
        word = self.word(turn)
        if self.kind not in ("say", "pinyin") or not word.is_chinese:
            return await self.answer(
                turn, await sound.hear(turn, note, "en" if self.kind == "meaning" else turn.preferences.course)
            )
        if not (await judge_recording(turn, word, note, helped=self.hints > 0)).recognised:
            return None
        return self._settle(turn, word, word.hanzi, Judgement("right"), typed=False)

    async def _pick_typed(self, turn: Turn, text: str) -> Done | None:
        named = [
            i for i, option in enumerate(self.options) if senses.plain(text) in senses.plain_set(option.split(";"))
        ]
        index = named[0] if named else picked(text, len(self.options))
        if index is None:
            turn.say(f'I can\'t tell whether "{clip(text, 40)}" is right. Which of these is closest?')
            return None
        return await self.press(turn, f"pick {index}")

    def _judge(self, turn: Turn, word: Word, said: Said) -> Judgement:
        if self.kind == "pinyin" and not said.spoken:
            return answers.judge_reading(turn.lexicon, word, said.text, any_reading=True)
        judged = answers.judge_word(turn.lexicon, word, said.text, by_sound=self.kind == "dictation")
        if judged.outcome != "right" and said.spoken and word.is_chinese:
            sounds = turn.display.pinyin(said.text)
            return (
                Judgement("right") if answers.judge_reading(turn.lexicon, word, sounds).outcome != "wrong" else judged
            )
        example = example_of(turn.lexicon, word) if self.kind == "gap" else None
        whole = (
            example
            and judged.outcome == "wrong"
            and evaluate(turn.lexicon, said, Target(answer=example.text, language=turn.preferences.course))
        )
        return Judgement("right") if whole and whole.outcome == "right" else judged

    def _not_an_answer(self, turn: Turn, word: Word, said: Said, judged: Judgement) -> str:
        """What is not a try at the question gets no grade."""
        if judged.outcome == "unsure" and judged.other:
            return f"{turn.display.entry(judged.other)}. That works too, but I am after another one."
        if judged.outcome != "wrong":
            return ""
        if said.doubtful or (said.spoken and not word.is_chinese):
            return "I may have misheard, so that doesn't count. Say it again, or type it."
        if word.is_chinese and self.kind == "pinyin" and has_han(said.text) and not said.spoken:
            return "For this one, type the pinyin, with a digit or a mark for each tone."
        if word.is_chinese and not has_han(said.text) and pinyin.parse(said.text) is None:
            return "I can't read that as pinyin or characters. Pinyin is letters with a tone digit, like ba4."
        return ""

    def _sentence(self, turn: Turn, word: Word, said: Said) -> Done | None:
        judged = evaluate(
            turn.lexicon,
            said,
            Target(
                answer="",
                accept=[f"*{word.hanzi}*" if word.is_chinese else f"*({word.hanzi}|{word.hanzi}s)*"],
                language=turn.preferences.course,
            ),
        )
        if not questions.is_sentence_with(word, judged.reading):
            turn.say(f"Try a whole sentence with {turn.display.word(word)} in it, however short.")
            return None
        copied = turn.session.was_shown(judged.reading, turn.ts)
        uses = uses_in(turn, judged.reading, "recombine") if judged.outcome != "wrong" and not copied else []
        for finding in judged.findings:
            turn.say(claim_views.marked(turn.display, finding))
        if not judged.findings:
            turn.say("I found no mistake in that, though I only know the common ones.")
        self.seen = self.seen or copied
        return self._settle(turn, word, said.text, Judgement("right"), findings=judged.findings, more=uses)

    def _settle(
        self,
        turn: Turn,
        word: Word,
        text: str,
        judged: Judgement,
        typed: bool = True,
        findings: list[Finding] | None = None,
        more: list[Use] | None = None,
    ) -> Done:
        right = judged.outcome == "right"
        grade = self._grade(turn, text, judged.outcome, typed)
        contract = InteractionContract(
            mode="sentence" if self.kind == "sentence" else f"card:{self.kind}",
            target_skill=word.id,
            expected_output=word.hanzi,
            evaluation="dictionary",
            success="the word, unaided",
            language=turn.preferences.course,
        )
        findings = findings or self._findings(word, text, judged)
        produced = self.kind in ("word", "gap", "sentence", "say") and judged.other is None
        use = Use(
            word.id,
            text if self.kind == "sentence" else "gap" if self.kind == "gap" else "word",
            produced,
            passed=right,
        )
        layers = {"lexical": "wrong" if judged.outcome == "wrong" else "right"} | {
            f.layer: "wrong" for f in findings if f.is_correction
        }
        helped = max(self.hints, self.seen or self.first)
        attempt = turn.attempt(
            contract, text, judged.outcome, [*(more or []), use], findings, help=helped, layers=layers
        )
        if not self.extra:
            capped = self.first and right and not self.hints
            turn.write(
                reviews.grade, word, grade, attempt=attempt, capped=capped, modality=_MODALITY.get(self.kind, "typing")
            )
        turn.session.undo = Undo(attempt=attempt, what=word.hanzi, task=self.model_dump(mode="json"))
        if not (self.kind == "sentence" and findings):
            turn.say(self._feedback(turn, word, text, judged))
        comes_back = (not right or self.hints) and self.returns < MAX_RETURNS
        kind = plainest_kind(word, "word") if self.kind in ("sentence", "say") else self.kind
        again = self.model_copy(
            update={"kind": kind, "returns": self.returns + 1, "seen": True, "hints": 0, "options": []}
        )
        return Done(None if self.returns else right, (again,) if comes_back else (), helped=self.hints > 0)

    def _grade(self, turn: Turn, text: str, outcome: Outcome, typed: bool) -> int:
        if outcome == "wrong":
            return NOT_RECOGNISED if text else BLANK
        if outcome == "partly" or self.hints:
            return PARTLY
        return (
            FIRST_MEETING_CAP
            if self.first
            else PASS
            if self.seen
            else recall_grade(turn.ts - turn.session.asked_at, typed)
        )

    def _findings(self, word: Word, text: str, judged: Judgement) -> list[Finding]:
        if judged.slips:
            return [
                tone_finding(text, slip.typed.start, slip.typed.end, slip.wanted, word.id) for slip in judged.slips[:2]
            ]
        if judged.outcome == "right" or not text:
            return []
        wanted = word.gloss if self.kind == "meaning" else word.marked if self.kind == "pinyin" else word.hanzi
        why = f"{word.hanzi} means {word.gloss}." if word.gloss else f"{word.hanzi} is read {word.marked}."
        return [
            Finding(
                layer="lexical",
                start=0,
                end=len(text),
                evidence=text,
                replacement=wanted,
                rule="dictionary",
                why=why,
                skill=word.id,
                confidence=1,
                authority="verified",
            )
        ]

    def _feedback(self, turn: Turn, word: Word, text: str, judged: Judgement) -> str:
        entry = turn.display.entry(word)
        if judged.outcome == "right":
            return (
                f"{tick(turn)} {turn.display.word(judged.other)} works. Mine was {entry}"
                if judged.other
                else f"{tick(turn)} {entry}"
            )
        if judged.outcome == "partly":
            return f"Nearly: {questions.slips(judged) or 'check the spelling'}.\n{entry}"
        example = example_of(turn.lexicon, word)
        opening = "Not this time (/undo if it was a slip)." if text else "No problem."
        return f"{opening}\n{entry}" + (f"\n{turn.display.line(example)}" if example else "")


def set_aside(turn: Turn, word: Word, known: bool) -> Done:
    """Bury a word, or declare it known. Either can be undone."""
    contract = InteractionContract(
        mode="declare" if known else "bury", target_skill=word.id, evaluation="none", success="none"
    )
    attempt = turn.attempt(contract, "", "unsure")
    turn.write(reviews.declare if known else reviews.bury, word, "learner", attempt)
    turn.session.undo = Undo(attempt=attempt, what=word.hanzi)
    name = turn.display.word(word)
    turn.say(
        f"Noted: you know {name}. I'll check it some day."
        if known
        else f"Buried {name}: it won't come up again. (/undo, or /add it later.)"
    )
    return Done(drop=word.id)
