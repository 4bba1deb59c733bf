"""Tasks on grammar points and open claims, held to the load limits."""

from collections.abc import Iterable, Iterator, Set

from bot.kernel.turn import Turn
from bot.orchestrator.forms import FormWork, form_work
from bot.orchestrator.roleplay import cards_for
from bot.tasks.choice import ChoiceTask
from bot.tasks.produce import ProduceTask
from bot.tasks.sequence import AnyTask
from bot.tasks.teach import pattern_card, word_cards
from engine.content.grammar import Dialogue, Drill, GrammarPoint
from engine.content.patterns import normalise
from engine.content.scenarios import LanguageScenario, Step, filled, in_english, in_language
from engine.courses.judging import Target
from engine.ids import digest
from engine.lexicon.words import Line, Word
from engine.practice import claims, load
from engine.practice.records import FeedbackClaim, alone_in_its_sentence
from engine.skills import graph, states
from engine.spans import joined
from engine.store import events
from engine.store.record import DAY
from engine.wording import later, tr

# However it went, a round does not set the same line again for this long.
LINE_RESTS_DAYS = 7
_NAMES_IN_PLAN = {
    "claim": later("a second look at an earlier slip"),
    "reuse": later("one sentence"),
    "transfer": later("a quick scene"),
    "new": later("a pattern to learn"),
}


def partner_says(turn: Turn, line: Line) -> str:
    return tr("Me: {line}", line=turn.display.line(line))


def drill_task(
    turn: Turn, point: GrammarPoint, drill: Drill, mode: str = "drill", modelled: bool = False
) -> ProduceTask:
    task = ProduceTask(
        mode=mode,
        cue=tr('In Mandarin: "{sentence}"', sentence=drill.cue),
        target=Target(answer=drill.answer, accept=drill.accept, grammar=point.id),
        skill=point.item,
        hint=point.hint,
        modelled=modelled,
    )
    if isinstance(drill, Dialogue):
        task.lead = partner_says(turn, drill.says)
        task.cue = tr("Your turn: {task}", task=drill.cue)
        task.closing = partner_says(turn, drill.closing)
        task.last_word = drill.closing.text
        task.partner = drill.says.text
        task.transfer = "recombine"
    return task


def step_task(card: LanguageScenario, step: Step, values: dict[str, Line], skill: str) -> ProduceTask:
    target = Target(
        answer=in_language(step.answer, values),
        accept=[card.expand(pattern, values) for pattern in step.accept],
        grammar=step.grammar,
        language=card.language,
    )
    return ProduceTask(
        mode="scenario",
        cue=tr("Your turn: {task}", task=in_english(step.task, values)),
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
    unmet = dict.fromkeys(word for text in pair for word in load.new_words(turn.record, text))
    glosses = joined("\n", map(turn.display.entry, unmet))
    return ChoiceTask(
        mode="contrast",
        question=joined("\n\n", [listed, glosses, tr("Which one is right?")]),
        labels=pair,
        typed=[[text] for text in pair],
        right=right,
        explanation=tr("Number {number}. {why}", number=right + 1, why=turn.display.inline(point.contrast.why)),
        skill=point.item,
    )


def _untaught(turn: Turn, task: ProduceTask, taught: Set[str]) -> list[Word]:
    return [word for word in load.new_words(turn.record, task.target.answer) if word.hanzi not in taught]


def with_words(turn: Turn, task: ProduceTask, taught: set[str]) -> list[AnyTask]:
    """The task after the new words that it needs. `taught` grows by them."""
    words = _untaught(turn, task, taught)
    taught.update(word.hanzi for word in words)
    return [*word_cards(turn, words), task]


def _changed_drills(turn: Turn, point: GrammarPoint) -> list[Drill]:
    """Sentences that the learner has not yet produced come first, since a repeat proves nothing new."""
    done = {event.task for event in states.evidence(turn.record, point.item) if event.unaided}
    drills = [*point.substitutions, point.dialogue]
    shuffled = turn.rng.sample(drills, len(drills))
    return sorted(shuffled, key=lambda drill: digest(normalise(drill.answer), 8) in done)


def _scenario_steps(turn: Turn, point: GrammarPoint) -> Iterator[ProduceTask]:
    """Single steps that use the point, from scenarios where the learner has not yet shown it."""
    visited = {event.scenario for event in states.evidence(turn.record, point.item) if event.unaided}
    for scenario in cards_for(turn.planner):
        if scenario.id in visited:
            continue
        for step in scenario.steps:
            values = scenario.draw(turn.rng)
            if point.is_used_in(in_language(step.answer, values)):
                yield _quick_scene(turn, scenario, step.model_copy(update={"grammar": point.id}), values, point)


def _quick_scene(
    turn: Turn, scenario: LanguageScenario, step: Step, values: dict[str, Line], point: GrammarPoint
) -> ProduceTask:
    says = filled(turn.rng.choice(step.says), values)
    role = in_english(scenario.learner, values)
    setting = tr("A quick scene: {title}. You are {role}.", title=scenario.title, role=role)
    task = step_task(scenario, step, values, point.item)
    task.lead = f"{setting}\n\n{turn.display.line(says)}"
    task.given = says.text
    task.partner = says.text
    return task


def _repair_task(turn: Turn, claim: FeedbackClaim) -> ProduceTask:
    """For an error with no grammar point of its own: another sentence with the same slip, or else the learner's own."""
    family = graph.family_of(claim.skill_id)
    if family and family.practice and claim.is_correction:
        wrong, right = turn.rng.sample(family.practice, len(family.practice))[0]
    else:
        wrong, right = alone_in_its_sentence(claim, claims.of_attempt(turn.record, claim.attempt))
    cue = tr("This has one mistake. Send it put right:")
    if not claim.is_correction:
        cue = tr("You chose to practise a suggestion on this. Send it improved:")
    return ProduceTask(
        mode="validation",
        cue=joined("\n", [cue, turn.display.sentence(wrong)]),
        skill=claim.skill_id if claim.is_correction else "",
        suggestion="" if claim.is_correction else claim.id,
        target=Target(answer=right, language=claim.language),
        hint=claim.hint,
        given=wrong,
    )


def _point_tasks(turn: Turn, point: GrammarPoint, purpose: str) -> Iterable[ProduceTask]:
    if purpose == "transfer":
        return _scenario_steps(turn, point)
    if purpose == "new":
        return (drill_task(turn, point, drill, modelled=True) for drill in point.substitutions)
    return (drill_task(turn, point, drill, mode="validation") for drill in _changed_drills(turn, point))


def _ways_to_do(turn: Turn, work: FormWork, taught: set[str]) -> Iterator[ProduceTask]:
    """Those that bring few enough new words."""
    for task in _point_tasks(turn, work.point, work.purpose) if work.point else ():
        if load.Load(words=len(_untaught(turn, task, taught))).allowed:
            yield task
    if work.claim and (work.point is None or work.claim.replacement != work.claim.answer):
        yield _repair_task(turn, work.claim)


def _line_of(task: ProduceTask) -> str:
    return digest(task.target.answer, 8)


def _tasks_for(turn: Turn, work: FormWork, taught: set[str], asked_lately: Set[str]) -> list[AnyTask]:
    task = next((task for task in _ways_to_do(turn, work, taught) if _line_of(task) not in asked_lately), None)
    if task is None:
        return []
    turn.write(events.append, "line_asked", line=_line_of(task))
    if task.given and not task.partner:
        return [task]
    tasks = with_words(turn, task, taught)
    return [pattern_card(turn, work.point), *tasks] if work.point and work.purpose == "new" else tasks


def round_extra(turn: Turn, taught: set[str], with_new: bool = True) -> tuple[str, list[AnyTask]]:
    """A round's one validation, pattern or short scenario, and its name in the plan."""
    lately = events.latest(turn.record, "line_asked", -1, since=turn.ts - LINE_RESTS_DAYS * DAY)
    for work in form_work(turn.record, turn.rng.random(), with_new):
        if tasks := _tasks_for(turn, work, taught, {event.data["line"] for event in lately}):
            return tr(_NAMES_IN_PLAN[work.purpose]), tasks
    return "", []
