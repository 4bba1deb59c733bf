"""/write: a text checked sentence by sentence. The learner tries each repair before seeing it."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import ClassVar

from bot.kernel.turn import Activity, Turn
from bot.meaning import concern
from bot.meaning.expecting import OpenTask
from bot.meaning.meanings import Answer, Request
from bot.orchestrator.proofreading import LONGEST_TEXT, Checked, proofread, sentences_of
from bot.tasks import offers, scaffolds
from bot.tasks.base import tick
from bot.views import claims as claim_views
from bot.views.words import clip
from engine.checking.findings import apply
from engine.content.patterns import normalise
from engine.content.safety import safety
from engine.courses.judging import MAX_CORRECTIONS, Outcome, Target
from engine.errors import NotFound
from engine.lexicon.words import has_han
from engine.practice import claims, writings
from engine.practice.evaluation import check_in_helper
from engine.practice.records import FeedbackClaim, InteractionContract
from engine.practice.writings import Writing
from engine.skills.evidence import Use
from engine.spans import joined
from engine.wording import tr, tr_count

# What stands around a repair, to show that it was made in the right place.
CONTEXT = 1
# A sentence this like the one with the slip is a try at it.
ALIKE = 0.5


class Repair(Activity):
    """Two changes to a text, which wait for the learner's own try."""

    name: ClassVar[str] = "write"

    # The text's key, the place of the first change that is still to come, and the changes that are being tried.
    key: str
    place: int
    total: int
    waiting: list[FeedbackClaim]

    @classmethod
    async def start(cls, turn: Turn, argument: str) -> None:
        if not argument:
            turn.ask_for("/write", tr("Send me your text, up to {limit} characters.", limit=LONGEST_TEXT))
        elif writing := await _check(turn, argument):
            cls.page(writing, 0, turn.claims).open(turn)

    @classmethod
    def page(cls, writing: Writing, place: int, found: Sequence[FeedbackClaim]) -> "Repair":
        wanted = writing.claims[place : place + MAX_CORRECTIONS]
        waiting = [claim for claim in found if claim.id in wanted]
        return cls(key=writing.key, place=place + len(wanted), total=len(writing.claims), waiting=waiting)

    def open(self, turn: Turn) -> None:
        turn.begin(self)
        self._ask(turn)

    def _ask(self, turn: Turn) -> None:
        turn.say(joined("\n\n", [_pointer(turn, claim) for claim in self.waiting]), role="feedback", long=True)
        question = tr_count("Send it put right.", "Send it put right: one place, or both.", len(self.waiting))
        turn.ask(question, [(tr_count("Show the change", "Show the changes", len(self.waiting)), "answer")])

    def open_task(self, turn: Turn) -> OpenTask:
        targets = [Target(answer=apply(claim.answer, [claim]), language=claim.language) for claim in self.waiting]
        return OpenTask("sentence", self.waiting[0].evidence, targets=targets)

    async def on_button(self, turn: Turn, action: str) -> None:
        self.reveal(turn, self.waiting)
        turn.end()

    async def on_stop(self, turn: Turn) -> None:
        await self.on_button(turn, "answer")

    async def on_request(self, turn: Turn, request: Request) -> bool:
        if request.kind not in ("skip", "unknown"):
            return False
        await self.on_button(turn, "answer")
        return True

    async def on_answer(self, turn: Turn, answer: Answer) -> None:
        said = answer.said
        readings = [said.text, (await turn.evaluate(said, self.open_task(turn).targets[0])).reading]
        mended = [claim for claim in self.waiting if any(_mends(claim, text) for text in readings)]
        for claim in mended:
            uses = [Use(claim.skill_id, normalise(said.text))] if claim.is_correction else []
            turn.attempt(_contract(turn, "the repair"), said.text, "right" if uses else "unsure", uses, help=1)
        if mended:
            turn.say(joined(" ", [tick(turn), tr("That is the change that I had in mind.")]), role="feedback")
        others = await self._tried_otherwise(turn, said.text, mended)
        tried = [*mended, *others]
        self.waiting = [claim for claim in self.waiting if claim not in tried]
        self.reveal(turn, tried, more_to_try=bool(self.waiting))
        if self.waiting:
            self._ask(turn)
        else:
            turn.end()

    async def _tried_otherwise(self, turn: Turn, text: str, mended: list[FeedbackClaim]) -> list[FeedbackClaim]:
        """Say what is known of the repairs that differ from the one in mind, and give their claims."""
        left = [claim for claim in self.waiting if claim not in mended]
        # Of two slips in one sentence, the one whose words still stand has not been tried.
        untouched = [claim for claim in left if claim.answer in _answers(mended) and claim.evidence in text]
        tried = [claim for claim in left if _likeness(claim, text) >= ALIKE and claim not in untouched]
        if not (tried or mended):
            tried = [max(left, key=lambda claim: _likeness(claim, text))]
        if not tried:
            return []
        found = {finding.rule for finding in await check_in_helper(turn.lexicon, turn.course, text)}
        is_a_rewrite = all(claim.is_correction and _likeness(claim, text) >= ALIKE for claim in tried)
        if any(claim.rule in found for claim in tried):
            turn.say(tr("I still see the same slip. This is what I had in mind:"), role="feedback")
        elif is_a_rewrite and not found:
            turn.say(tr("That slip is gone, and I see no other. My own way would have been:"), role="feedback")
        else:
            turn.say(tr("Yours may work too. This is what I had in mind:"), role="feedback")
        return tried

    def reveal(self, turn: Turn, shown: Sequence[FeedbackClaim], more_to_try: bool = False) -> None:
        changes = [claim_views.changed_and_why(turn.display, claim) for claim in shown]
        buttons = claim_views.practice_buttons(shown)
        left = self.total - self.place
        if left and not more_to_try:
            buttons.insert(0, (tr("Next ({count} more)", count=left), f"/changes {self.key} {self.place}"))
        turn.session.corrected = shown[-1].attempt
        if shown[-1].replacement:
            words = turn.display.short(shown[-1].replacement, reading=shown[-1].reading)
            turn.next_steps.append(tr('write one new sentence with "{words}".', words=words))
        turn.say(joined("\n\n", changes), buttons, role="teaching", long=True)


def _contract(turn: Turn, success: str) -> InteractionContract:
    return InteractionContract(mode="writing", evaluation="rules", success=success, language=turn.course.code)


def _pointer(turn: Turn, claim: FeedbackClaim) -> str:
    """Where to look, and never what to write."""
    hint = turn.display.inline(scaffolds.safe_hint(turn, [claim.hint], [claim.replacement]))
    mark = tr(claim_views.MARKS[claim.authority])
    nudge = tr("{mark}: {hint}", mark=mark, hint=hint or tr(claim_views.LOOK_AT[claim.layer]))
    return joined("\n", [claim_views.in_place(claim, show_change=False), nudge])


def _answers(found: Sequence[FeedbackClaim]) -> set[str]:
    return {claim.answer for claim in found}


def _likeness(claim: FeedbackClaim, text: str) -> float:
    """Of the claim's sentence to the nearest one in the text."""
    return max((SequenceMatcher(None, claim.answer, one).ratio() for one in sentences_of(text)), default=0)


def _mends(claim: FeedbackClaim, text: str) -> bool:
    """The text has the change with its neighbours, or is the new words alone."""
    given = normalise(text)
    if given == normalise(claim.replacement) != "" or normalise(apply(claim.answer, [claim])) in given:
        return normalise(claim.answer) != given
    reach = CONTEXT if has_han(claim.answer) else 0
    before = claim.answer[max(0, claim.start - reach) : claim.start]
    after = claim.answer[claim.end : claim.end + reach]
    new = normalise(before + claim.replacement + after)
    old = normalise(before + claim.evidence + after)
    return bool(new) and new in given and (old not in given or old in new)


async def _check(turn: Turn, text: str) -> Writing | None:
    """Store what is found, and say what was and was not checked. None if there is nothing to change."""
    text = _without_private_details(turn, text)
    sentences = sentences_of(text)
    within = sentences_of(text[:LONGEST_TEXT])
    if len(text) > LONGEST_TEXT and len(within) > 1:
        within.pop()
    checked = await proofread(turn.planner, within)
    before = len(turn.claims)
    for sentence in checked:
        if sentence.findings:
            is_wrong = any(finding.is_correction for finding in sentence.findings)
            outcome: Outcome = "wrong" if is_wrong else "unsure"
            turn.attempt(_contract(turn, "no known error"), sentence.text, outcome, findings=sentence.findings)
    writing = Writing(text=text[:LONGEST_TEXT], claims=[claim.id for claim in turn.claims[before:]])
    turn.write(writings.keep, writing)
    if turn.incoming.button is None:
        turn.put_in_view("text_that_they_wrote", writing.text)
    lines = [_tally(len(checked), len(writing.claims)), *_left_unchecked(turn, checked)]
    if rest := sentences[len(within) :]:
        cut = tr(
            'I check {limit} characters at a time, so I stopped before "{words}".',
            limit=LONGEST_TEXT,
            words=clip(rest[0], 20),
        )
        lines.append(cut)
    turn.say("\n".join(lines), [offers.check_button(turn, "\n".join(rest), tr("Check the rest"))] if rest else [])
    return writing if writing.claims else None


def _without_private_details(turn: Turn, text: str) -> str:
    rules = safety(turn.services.content_dir)
    for sentence in sentences_of(text[:LONGEST_TEXT]):
        if concern.is_private(rules, sentence, concern.signs_in(turn.lexicon, sentence)):
            turn.off_the_record = True
            turn.say(tr("I left out a sentence with personal details. Please keep those private."))
            text = text.replace(sentence, "")
    return text


def _tally(sentences: int, changes: int) -> str:
    read = tr_count("I read {count} sentence.", "I read {count} sentences.", sentences)
    if not changes:
        return joined(" ", [read, tr("I found nothing to change.")])
    return joined(" ", [read, tr_count("I would change {count} thing.", "I would change {count} things.", changes)])


def _left_unchecked(turn: Turn, checked: list[Checked]) -> list[str]:
    lines = []
    if unread := [sentence for sentence in checked if not sentence.by_rules and not sentence.by_model]:
        foreign = tr_count(
            'Not checked: {count} sentence that is not in {language} ("{words}").',
            'Not checked: {count} sentences that are not in {language} ("{words}").',
            len(unread),
            language=tr(turn.course.name),
            words=clip(unread[0].text, 24),
        )
        lines.append(foreign)
    rules_alone = sum(sentence.by_rules and not sentence.by_model for sentence in checked)
    if rules_alone and not turn.planner.has_job_of("proofread"):
        lines.append(tr("With no language model I know only the common mistakes, and miss most others."))
    elif rules_alone:
        partly = tr_count(
            "The language model did not check {count} sentence, where I know only the common mistakes.",
            "The language model did not check {count} sentences, where I know only the common mistakes.",
            rules_alone,
        )
        lines.append(partly)
    return lines


async def check_in_passing(turn: Turn, text: str) -> None:
    """Another activity is waiting, so the changes are shown at once."""
    if not text:
        await Repair.start(turn, "")
    elif writing := await _check(turn, text):
        page = Repair.page(writing, 0, turn.claims)
        page.reveal(turn, page.waiting)


async def show_changes(turn: Turn, argument: str) -> None:
    """The buttons on a text: `KEY` checks it, and `KEY PLACE` goes on from that change."""
    key, _, place = argument.partition(" ")
    writing = writings.get(turn.record, key)
    if writing is None or (place and place not in map(str, range(len(writing.claims)))):
        raise NotFound(tr("That text is no longer here. Send it again with /write."))
    is_busy = turn.activity is not None and not isinstance(turn.activity, Repair)
    if not place:
        await (check_in_passing if is_busy else Repair.start)(turn, writing.text)
        return
    wanted = writing.claims[int(place) :][:MAX_CORRECTIONS]
    found = [claim for claim_id in wanted if (claim := claims.get(turn.record, claim_id))]
    page = Repair.page(writing, int(place), found)
    if is_busy:
        page.reveal(turn, page.waiting)
    else:
        page.open(turn)
