"""Tasks on grammar points and open claims, held to the load limits."""

from collections.abc import Iterator, Set

from bot.activities.sequence import AnyTask
from bot.activities.tasks.choice import ChoiceTask
from bot.activities.tasks.produce import ProduceTask
from bot.activities.tasks.teach import pattern_card, word_cards
from bot.activities.turn import Turn
from bot.orchestrator.forms import FormWork, form_work
from bot.orchestrator.roleplay import cards_for
from engine.checking.languages import rule_book
from engine.content.grammar import Dialogue, Drill, GrammarPoint
from engine.content.scenarios import LanguageScenario, Step, filled, in_english, in_language
from engine.ids import digest
from engine.lexicon.words import Line
from engine.practice import load
from engine.practice.evaluation import Target
from engine.practice.patterns import normalise
from engine.practice.records import FeedbackClaim
from engine.skills import states


def drill_task(
    turn: Turn, point: GrammarPoint, drill: Drill, mode: str = "drill", modelled: bool = False
) -> ProduceTask:
    task = ProduceTask(
        mode=mode,
        cue=f'In Mandarin: "{drill.cue}"',
        target=Target(answer=drill.answer, accept=drill.accept, grammar=point.id),
        skill=point.item,
        hint=point.hint,
        modelled=modelled,
    )
    if isinstance(drill, Dialogue):
        task.lead, task.cue, task.closing = (
            f"Me: {turn.display.line(drill.says)}",
            f"Your turn: {drill.cue}",
            f"Me: {turn.display.line(drill.closing)}",
        )
        task.transfer = "recombine"
    return task


def step_task(card: LanguageScenario, step: Step, values: dict[str, Line], skill: str) -> ProduceTask:
    target = Target(
        answer=in_language(step.answer, values),
        accept=[card.expand(p, values) for p in step.accept],
        grammar=step.grammar,
        language=card.language,
    )
    return ProduceTask(
        mode="scenario",
        cue=f"Your turn: {in_english(step.task, values)}",
        target=target,
        skill=skill,
        hint=in_english(step.hint, values),
        scenario=card.id,
        transfer="recombine",
    )


def contrast_task(turn: Turn, point: GrammarPoint) -> ChoiceTask:
    pair = turn.rng.sample([point.contrast.right, point.contrast.wrong], 2)
    listed = "\n".join(f"{number}. {turn.display.short(text)}" for number, text in enumerate(pair, 1))
    right = pair.index(point.contrast.right)
    return ChoiceTask(
        mode="contrast",
        question=f"{listed}\n\nWhich one is right?",
        labels=pair,
        typed=[[text] for text in pair],
        right=right,
        explanation=f"Number {right + 1}. {turn.display.inline(point.contrast.why)}",
        skill=point.item,
    )


def with_words(turn: Turn, task: ProduceTask, taught: set[str]) -> list[AnyTask]:
    """The task after the new words that it needs. `taught` grows by them."""
    words = [word for word in load.new_words(turn.record, task.target.answer) if word.hanzi not in taught]
    taught |= {word.hanzi for word in words}
    return [*word_cards(turn, words), task]


def _fits(turn: Turn, task: ProduceTask, taught: Set[str]) -> bool:
    return load.Load(sum(word.hanzi not in taught for word in load.new_words(turn.record, task.target.answer))).allowed


def _changed_drills(turn: Turn, point: GrammarPoint) -> list[Drill]:
    """Sentences that the learner has not yet produced come first, since a repeat proves nothing new."""
    done = {event.task for event in states.evidence(turn.record, point.item) if event.unaided}
    drills = turn.rng.sample([*point.substitutions, point.dialogue], len(point.substitutions) + 1)
    return sorted(drills, key=lambda drill: digest(normalise(drill.answer), 8) in done)


def _scenario_steps(turn: Turn, point: GrammarPoint) -> Iterator[ProduceTask]:
    visited = {event.scenario for event in states.evidence(turn.record, point.item) if event.unaided}
    for card in cards_for(turn.planner):
        for step in card.steps if card.id not in visited else ():
            values = card.draw(turn.rng)
            if point.is_used_in(in_language(step.answer, values)):
                task = step_task(card, step.model_copy(update={"grammar": point.id}), values, point.item)
                says = filled(turn.rng.choice(step.says), values)
                task.lead, task.given = (
                    (
                        f"A quick scene: {card.title}. You are"
                        f" {in_english(card.learner, values)}.\n\n{turn.display.line(says)}"
                    ),
                    says.text,
                )
                yield task


def _practice_tasks(turn: Turn, claim: FeedbackClaim) -> Iterator[ProduceTask]:
    """For an error with no grammar point of its own: another sentence with the same slip, or else the learner's own."""
    family = rule_book(claim.language).families.get(claim.skill_id[5:])
    own = claim.answer, claim.answer[: claim.start] + claim.replacement + claim.answer[claim.end :]
    pairs = turn.rng.sample(family.practice, len(family.practice)) if family and family.practice else []
    for wrong, right in [*pairs, *[own] * (len(claim.answer) <= 120)]:
        yield ProduceTask(
            mode="validation",
            cue=f"This has one mistake. Send it put right:\n{turn.display.sentence(wrong)}",
            skill=claim.skill_id,
            target=Target(answer=right, language=claim.language),
            hint=claim.hint,
            given=wrong,
        )


def _candidates(turn: Turn, work: FormWork) -> Iterator[ProduceTask]:
    if work.point is None:
        assert work.claim
        yield from _practice_tasks(turn, work.claim)
    elif work.purpose == "transfer":
        yield from _scenario_steps(turn, work.point)
    elif work.purpose == "new":
        yield from (drill_task(turn, work.point, drill, modelled=True) for drill in work.point.substitutions)
    else:
        yield from (drill_task(turn, work.point, drill, "validation") for drill in _changed_drills(turn, work.point))


def round_extra(turn: Turn, taught: set[str]) -> tuple[str, list[AnyTask]]:
    """A round's one validation, pattern or short scenario, and its name in the plan."""
    for work in form_work(turn.record, turn.rng.random()):
        for task in _candidates(turn, work):
            if task.given and work.point is None:
                return "a second look at an earlier slip", [task]
            if _fits(turn, task, taught):
                opening: list[AnyTask] = (
                    [pattern_card(turn, work.point)] if work.point and work.purpose == "new" else []
                )
                names = {
                    "claim": "a second look at an earlier slip",
                    "reuse": "one sentence",
                    "transfer": "a quick scene",
                    "new": "a new pattern",
                }
                return names[work.purpose], opening + with_words(turn, task, taught)
    return "", []
