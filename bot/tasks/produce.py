"""Produce a sentence, with the repair loop: attempt, hint, retry, correction."""

from collections.abc import Sequence
from typing import Literal

from bot.kernel.session import Undo
from bot.kernel.turn import Turn
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Request
from bot.orchestrator.feedback import Opinion, second_opinion
from bot.tasks import playing, scaffolds
from bot.tasks.base import Done, Task, tick
from bot.tasks.evidence import count_as_reviewed, uses_in
from bot.tasks.means import may_listen
from bot.views import claims as claim_views
from bot.views.words import clip
from engine import courses
from engine.checking.findings import Finding
from engine.content import library
from engine.content.patterns import normalise
from engine.courses.judging import Evaluation, Said, Target
from engine.courses.mandarin_sentences import tones_in_doubt
from engine.lexicon import pinyin
from engine.lexicon.analysis import analyse
from engine.lexicon.numbers import other_number
from engine.lexicon.words import HAN_RUN, has_han
from engine.practice import claims
from engine.practice.gist import gets_it_across
from engine.practice.ladder import Rung, next_rung
from engine.practice.records import InteractionContract
from engine.skills.evidence import Transfer, Use
from engine.spans import joined
from engine.wording import later, tr

PRAISE = (later("Yes."), later("Good."), later("That's it."))


class ProduceTask(Task):
    """A sentence for the learner to make."""

    task: Literal["produce"] = "produce"
    mode: str = "drill"
    # What is said before the cue, and after a right answer.
    lead: str = ""
    cue: str
    target: Target
    skill: str = ""
    hint: str = ""
    closing: str = ""
    scenario: str = ""
    # Text that is on the screen, whose words prove nothing.
    given: str = ""
    transfer: Transfer = "substitute"
    # The pattern is on the screen, so a right answer counts as helped.
    modelled: bool = False
    rung: int = 0
    tried: list[str] = []
    # The partner's line that it answers.
    partner: str = ""
    # The partner's line in `closing`, to be played.
    last_word: str = ""
    # The answer is played in this voice, to be typed or said back.
    dictated_by: str = ""
    # The id of the suggestion that it practises. Then it proves nothing, and lowers nothing.
    suggestion: str = ""
    # An answer to a question gave some of it away.
    assisted: bool = False
    # Suggestions on earlier tries, which would have given the answer away then.
    held_back: list[Finding] = []

    def open_task(self, turn: Turn) -> OpenTask:
        tokens = analyse(turn.lexicon, self.target.answer)
        to_find = [token for token in tokens if token.word and token.simplified not in self.given + self.cue]
        key_words = [token.simplified for token in to_find if token.word and token.word.pos != "r"]
        return OpenTask(
            expects="sentence",
            subject=self.target.answer if self.dictated_by else self.partner or self.given,
            targets=[self.target],
            secrets=[self.target.answer, *key_words],
            pattern=self.target.grammar,
            language=courses.BY_CODE[self.target.language],
        )

    def note_help(self) -> None:
        self.assisted = True

    def skip(self, turn: Turn) -> Done:
        turn.say(tr("Skipped."))
        self._show_answer(turn, [])
        return Done()

    def can_be_done(self, turn: Turn) -> bool:
        return not self.dictated_by or may_listen(turn)

    async def ask(self, turn: Turn) -> Done | None:
        if self.dictated_by:
            return await self._dictate(turn, slow=False)
        if self.lead:
            turn.say(self.lead, audio=await playing.offered(turn, self.partner))
        if self.mode == "validation":
            turn.write(claims.postpone, self.skill)
        if self.suggestion:
            turn.write(claims.set_practising, self.suggestion, True)
        self._prompt(turn)
        return None

    async def _dictate(self, turn: Turn, slow: bool) -> Done | None:
        audio = await playing.reference(turn, self.target.answer, slow, self.dictated_by)
        if audio is None:
            return Done()
        self._prompt(turn, audio)
        return None

    def _prompt(self, turn: Turn, audio: str | None = None) -> None:
        choices = [(tr("Slow"), "slow")] if self.dictated_by else []
        if self.rung < Rung.GUIDED:
            choices.append((tr("Hint"), "hint"))
        turn.ask(self.cue, [*choices, (tr("Show answer"), "answer")], audio=audio)

    async def press(self, turn: Turn, action: str) -> Done | None:
        if action == "slow":
            return await self._dictate(turn, slow=True)
        if action == "answer":
            uses = [Use(self.skill, task="", passed=False)] if self.mode == "validation" and self.skill else []
            turn.attempt(self._contract(), "", "unsure", uses, help=self.rung)
        return self._climb(turn, next_rung(self.rung, asked=action == "answer"))

    async def give_up(self, turn: Turn) -> Done | None:
        return await self.press(turn, "answer")

    async def answer(self, turn: Turn, said: Said) -> Done | None:
        return await self.respond_to(turn, said, await turn.evaluate(said, self.target))

    async def respond_to(self, turn: Turn, said: Said, judged: Evaluation) -> Done | None:
        """Go on from an answer that has been held against the target."""
        if self._is_only_a_piece(judged):
            self.tried.append(normalise(judged.reading))
            turn.say(tr("That is part of it. Now send the whole sentence."), role="feedback")
            return None
        guessing = normalise(judged.reading) in ("", *self.tried)
        opinion = Opinion()
        if judged.outcome == "unsure" and not (guessing or said.doubtful or judged.findings):
            opinion = await second_opinion(turn.planner, self.cue, self.target, said.text)
        if opinion == Opinion() and self._does_the_job_anyway(turn, said, judged):
            opinion = Opinion(does_the_task=True)
        if opinion.is_an_aside:
            await turn.handle(Request("open", text=said.text))
            return None
        self.tried.append(normalise(judged.reading))
        findings = [*judged.findings, *opinion.findings]
        self._store(turn, said, judged, [] if guessing else findings)
        if judged.outcome == "right":
            return await self._accept(turn, said, judged)
        if opinion.does_the_task and self._lacks_the_pattern(judged.reading, opinion):
            return self._ask_for_the_pattern(turn, opinion)
        if opinion.does_the_task:
            return self._let_pass(turn, findings, opinion.hint)
        if judged.outcome == "unsure":
            turn.say(self._unplaced(turn, said, judged, findings), role="feedback")
        uncertain = judged.outcome == "unsure" and bool(findings) and not opinion.hint
        rung = next_rung(self.rung, guessing=guessing, uncertain=uncertain)
        if opinion.hint and rung > Rung.HINT:
            turn.say(tr("Hint: {hint}", hint=turn.display.inline(opinion.hint)), role="teaching")
        if rung < Rung.CORRECTION:
            self.held_back += opinion.findings
        return self._climb(turn, rung, judged, findings, opinion.hint)

    def _is_only_a_piece(self, judged: Evaluation) -> bool:
        """A frame with gaps invites just their words."""
        piece = normalise(judged.reading)
        is_new_piece = piece not in ("", *self.tried) and piece in normalise(self.target.answer)
        is_short = 3 * len(piece) <= 2 * len(normalise(self.target.answer))
        return self.rung == Rung.SCAFFOLD and judged.outcome == "unsure" and is_new_piece and is_short

    def _does_the_job_anyway(self, turn: Turn, said: Said, judged: Evaluation) -> bool:
        """With no model to ask, a scene takes what has the gist of its answer."""
        is_open_to_it = bool(self.scenario) and judged.outcome == "unsure" and not (said.doubtful or judged.findings)
        return (
            is_open_to_it
            and not turn.planner.can("feedback")
            and gets_it_across(turn.lexicon, judged.reading, self.target)
        )

    def _lacks_the_pattern(self, text: str, opinion: Opinion) -> bool:
        """A scene is after its meaning alone. In a drill, the model is believed only if a key word is there."""
        point = library.grammar().get(self.target.grammar)
        if point is None or self.scenario or self._has_form(text):
            return False
        own_words = HAN_RUN.findall(point.form)
        return not opinion.uses_the_pattern or (bool(own_words) and not any(word in text for word in own_words))

    def _ask_for_the_pattern(self, turn: Turn, opinion: Opinion) -> Done | None:
        verdict = tr("That gets it across.") if opinion.findings else tr("That looks right and natural to me.")
        self._feed_back(turn, verdict, list(opinion.findings))
        form = turn.display.inline(library.grammar()[self.target.grammar].form)
        turn.say(tr("Now say it with the pattern that we are practising: {form}", form=form), role="teaching")
        if opinion.hint:
            turn.say(tr("Hint: {hint}", hint=turn.display.inline(opinion.hint)), role="teaching")
        if self.rung:
            return self._climb(turn, next_rung(self.rung))
        self.rung = int(Rung.HINT)
        self._prompt(turn)
        return None

    def _unplaced(self, turn: Turn, said: Said, judged: Evaluation, findings: list[Finding]) -> str:
        """What can be said of an answer that is neither accepted nor shown to be wrong."""
        if said.doubtful:
            return tr("I may have misheard.")
        if has_han(judged.reading) and not (self.scenario or self._has_form(judged.reading) or findings):
            return tr("That may be good Mandarin, but it doesn't use the pattern that we are practising.")
        if number := other_number(judged.reading, self.target.answer):
            return tr("Check the number: you said {number}.", number=turn.display.short(number))
        unexpected = tr("That isn't what I expected, though I can't be sure that it is wrong.")
        return joined(" ", [unexpected, self._pointer(turn, findings[0]) if findings else ""])

    def _pointer(self, turn: Turn, finding: Finding) -> str:
        """Where the trouble is, without its repair."""
        hint = scaffolds.safe_hint(turn, [finding.hint], [self.target.answer, finding.replacement])
        return joined(" ", [tr('Look at "{words}".', words=clip(finding.evidence, 30)), hint])

    def _has_form(self, text: str) -> bool:
        point = library.grammar().get(self.target.grammar)
        if point is None or self.target.is_model_answer(text):
            return True
        # Learners leave off the closing mark, which some patterns look for.
        return point.is_used_in(text + self.target.answer[-1])

    def _contract(self) -> InteractionContract:
        return InteractionContract(
            mode=self.mode,
            target_skill=self.skill,
            expected_output=self.target.answer,
            evaluation="patterns and rules",
            success=self.cue,
            scenario=self.scenario,
            language=self.target.language,
        )

    def _store(self, turn: Turn, said: Said, judged: Evaluation, findings: list[Finding]) -> None:
        helped = max(self.rung, int(self.modelled or self.assisted))
        if self.suggestion:
            findings = []
        if turn.session.was_shown(judged.reading, turn.ts):
            helped = Rung.CORRECTION
        uses = []
        if judged.outcome == "right" and all(finding.layer == "phonological" for finding in findings):
            uses = self._uses(turn, judged.reading)
        contract = self._contract()
        attempt = turn.attempt(contract, said.text, judged.outcome, uses, findings, help=helped, layers=judged.layers)
        turn.session.undo = Undo(attempt=attempt, what=tr("that sentence"))
        if judged.outcome == "right" and not (helped or findings) and self.target.accepts_exactly(judged.reading):
            used = courses.of_text(judged.reading).words_in(turn.lexicon, judged.reading, self.given)
            count_as_reviewed(turn, used, attempt, "listening" if self.dictated_by else "typing")

    def _uses(self, turn: Turn, text: str) -> list[Use]:
        """The target form if the answer has it. Other skills count only in a scenario, where nothing models them."""
        uses = uses_in(turn, text, "recombine", self.given) if self.scenario else []
        if self.skill and self._has_form(text):
            uses.append(Use(self.skill, normalise(text), transfer=self.transfer))
        return uses

    def _feed_back(self, turn: Turn, verdict: str, findings: list[Finding]) -> None:
        notes = [claim_views.marked(turn.display, finding) for finding in findings]
        turn.say(joined("\n", [verdict, *notes]), role="feedback")

    async def _accept(self, turn: Turn, said: Said, judged: Evaluation) -> Done:
        self._feed_back(turn, self._verdict(turn, said, judged.reading), judged.findings)
        if said.spoken and (doubt := tones_in_doubt(turn.lexicon, said.text, judged.reading)):
            heard, meant = (" ".join(map(pinyin.mark, syllables)) for syllables in zip(*doubt, strict=True))
            turn.say(
                tr("Check a tone: I may have heard {heard} for {meant}.", heard=heard, meant=meant), role="feedback"
            )
        self._show_held_back(turn)
        if self.suggestion and not self.rung:
            turn.write(claims.set_practising, self.suggestion, False)
        if self.closing:
            turn.say(self.closing, audio=await playing.offered(turn, self.last_word))
        return Done(right=True, helped=self.rung > 0 or self.assisted)

    def _show_held_back(self, turn: Turn) -> None:
        if self.held_back:
            self._feed_back(turn, tr("On your earlier try:"), self.held_back)

    def _verdict(self, turn: Turn, said: Said, reading: str) -> str:
        """A tick vouches for the whole sentence. A loose pattern shows only that the meaning got across."""
        if not self.target.accepts_exactly(reading):
            return tr("Understood. One sure way to say it: {sentence}", sentence=turn.display.short(self.target.answer))
        remark = ""
        if reading != said.text:
            remark = turn.display.short(reading)
        elif len(self.tried) > 1:
            remark = tr("You got there.")
        elif not self.scenario:
            remark = tr(turn.rng.choice(PRAISE))
        return joined(" ", [tick(turn), remark])

    def _let_pass(self, turn: Turn, findings: list[Finding], hint: str) -> Done:
        """The model's word moves the talk on, and proves nothing."""
        sure = turn.display.short(self.target.answer)
        verdict = tr("That seems to work, though I can't verify it. One sure way: {sentence}", sentence=sure)
        self._feed_back(turn, joined("\n", [verdict, turn.display.inline(hint)]), findings)
        self._show_held_back(turn)
        return Done()

    def _show_answer(self, turn: Turn, findings: Sequence[Finding]) -> Done:
        lines = [claim_views.marked(turn.display, finding) for finding in findings]
        lines += [tr("One way to say it:"), turn.display.sentence(self.target.answer)]
        if findings:
            lines.append(tr("(/why shows the evidence.)"))
        self._show_held_back(turn)
        turn.say(joined("\n", lines), role="feedback")
        return Done(right=False)

    def _climb(
        self,
        turn: Turn,
        rung: Rung,
        judged: Evaluation | None = None,
        findings: Sequence[Finding] = (),
        model_hint: str = "",
    ) -> Done | None:
        """Give the help of that rung, and ask again unless it was the last."""
        self.rung = int(rung)
        if rung == Rung.CORRECTION:
            return self._show_answer(turn, findings)
        corrections = [finding for finding in findings if finding.is_correction]
        answer = self.target.answer
        if judged and corrections and self.target.accepts(judged.fixed):
            # The learner's own sentence is the one to mend, where mending it is enough.
            answer = judged.fixed
        if corrections and rung > Rung.HINT:
            turn.say(joined(" ", [tr("Not quite."), self._pointer(turn, corrections[0])]), role="feedback")
        if rung == Rung.HINT:
            scaffold = scaffolds.hint(turn, answer, corrections, [model_hint, self.hint])
        elif rung == Rung.SCAFFOLD:
            scaffold = scaffolds.frame(turn, answer, judged.reading if judged else "")
        else:
            scaffold = scaffolds.tiles(turn, answer)
        turn.say(scaffold, role="teaching")
        self._prompt(turn)
        return None
