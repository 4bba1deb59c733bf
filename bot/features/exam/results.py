"""The end of a practice paper: its scores, each miss explained, and feedback on free writing."""

from bot.kernel.turn import Choice, Turn
from bot.orchestrator import tutoring
from bot.tasks import glossing
from engine.content.papers import SECTION_NAMES
from engine.errors import NotFound
from engine.lexicon.words import Word
from engine.practice import sittings
from engine.practice.sittings import Item, Response, Score, Sitting
from engine.scheduling import cards, reviews
from engine.spans import joined, styled
from engine.store import events
from engine.wording import later, tr, tr_count

MISSES_A_PAGE = 3
NOT_OFFICIAL = later("It is practice in the exam's style: not official, and it predicts no result.")


def _score_line(section: str, score: Score, allowed: int) -> str:
    name = tr(SECTION_NAMES[section]).capitalize()
    line = tr(
        "{section}: {right} of {total}, in {minutes:.0f} of {allowed} min.",
        section=name,
        allowed=allowed,
        **dict(score),
    )
    late = tr("{count} of those came after the time.", count=score.late) if score.late else ""
    helped = tr("{count} of those had help.", count=score.helped) if score.helped else ""
    return joined(" ", [line, late, helped])


def close(turn: Turn, sitting: Sitting) -> None:
    """A paper is no evidence of a skill, as an option can be guessed."""
    scores = sitting.scores()
    if scores:
        turn.write(
            events.append, "paper", level=sitting.level, sections={name: dict(one) for name, one in scores.items()}
        )
    lines = [tr("HSK {level} practice paper", level=sitting.level)]
    lines += [_score_line(section, score, sitting.minutes[section]) for section, score in scores.items()]
    buttons: list[Choice] = []
    if misses := sitting.misses():
        _bring_forward(turn, sitting)
        _put_misses_in_view(turn, sitting)
        buttons.append(
            (tr_count("Explain {count} miss", "Explain {count} misses", len(misses)), f"/paper {sitting.key} 0")
        )
        buttons.append((tr("Review the missed words"), f"/paper {sitting.key} words"))
        turn.next_steps.append(tr("go through the misses of that paper."))
    if sitting.free_writing():
        lines.append(tr("Free writing gets feedback, and no score."))
        buttons.append((tr("Feedback on my writing"), f"/paper {sitting.key} writing"))
        buttons.append((tr("Sample answers"), f"/paper {sitting.key} samples"))
    turn.say("\n".join([*lines, tr(NOT_OFFICIAL)]), buttons, role="feedback", long=True)


def show_latest(turn: Turn) -> None:
    """The latest score in each section of the level last sat, and a button for the weakest."""
    papers = sorted(events.latest(turn.record, "paper", -1), key=lambda event: event.ts)
    if not papers:
        turn.say(tr("You have not finished a practice paper yet."), [(tr("Practice paper"), "/exam")])
        return
    level = papers[-1].data["level"]
    scores = {
        name: one for paper in papers if paper.data["level"] == level for name, one in paper.data["sections"].items()
    }
    shares = {name: score["right"] / score["total"] for name, score in scores.items()}
    lines = [tr("Your latest HSK {level} practice scores:", level=level)]
    for name, score in scores.items():
        facts = {"section": tr(SECTION_NAMES[name]).capitalize(), "share": shares[name]}
        lines.append(
            tr("{section}: {right} of {total} ({share:.0%})", right=score["right"], total=score["total"], **facts)
        )
    lines += [tr("In the real exam, 60% of the points is the usual mark to aim for."), tr(NOT_OFFICIAL)]
    weakest = min(shares, key=shares.__getitem__)
    again = tr("Practise {section}", section=tr(SECTION_NAMES[weakest])), f"/exam {level} {weakest}"
    turn.say("\n".join(lines), [again, (tr("HSK audit"), f"/hsk {level}")])


def _explained(turn: Turn, number: int, item: Item, response: Response) -> str:
    passage = "\n".join([*(said for _, said in item.heard), item.text]).strip()
    given = tr("You gave: {answer}", answer=response.given) if response.given else tr("You skipped it.")
    lines = [
        styled("bold", tr("Question {number}", number=number)),
        styled("quote", passage) if passage else "",
        item.ask,
        given,
        tr("Right: {answer}", answer=item.answer),
        item.why,
    ]
    return joined("\n", lines)


def _put_misses_in_view(turn: Turn, sitting: Sitting, first: int = 0) -> None:
    """Those on the screen come first, since a long list is cut."""
    explained = [_explained(turn, *miss) for miss in sitting.misses()]
    turn.put_in_view(f"misses_in_hsk_{sitting.level}_paper", "\n\n".join([*explained[first:], *explained[:first]]))


async def _feed_back_on_writing(turn: Turn, sitting: Sitting) -> None:
    """A model speaks of content and structure, and then each sentence is checked."""
    written = [(f"{item.text}\n{item.ask}".strip(), text) for item, text in sitting.free_writing()]
    turn.put_in_view("essay", "\n\n".join(f"Task: {task}\nThey wrote: {text}" for task, text in written))
    for task, text in written:
        if comment := await tutoring.comment_on(turn.planner, task, text):
            shown = await glossing.glossed(turn, comment, text)
            turn.say(joined("\n", [shown.text, tr(glossing.FROM_A_MODEL)]), role="feedback", long=True)
    await turn.run("write", "\n".join(text for _, text in written))


def _show_misses(turn: Turn, sitting: Sitting, start: int) -> None:
    misses = sitting.misses()
    start = start if start < len(misses) else 0
    _put_misses_in_view(turn, sitting, start)
    buttons = [(tr("Back"), f"/paper {sitting.key} {max(0, start - MISSES_A_PAGE)}")] if start else []
    if start + MISSES_A_PAGE < len(misses):
        buttons.append((tr("Next"), f"/paper {sitting.key} {start + MISSES_A_PAGE}"))
    buttons.append((tr("Review the missed words"), f"/paper {sitting.key} words"))
    page = [_explained(turn, *miss) for miss in misses[start : start + MISSES_A_PAGE]]
    turn.say(joined("\n\n", page) or tr("You missed none."), buttons, role="teaching", long=True, replaces=start > 0)


def _missed_words(turn: Turn, sitting: Sitting) -> list[Word]:
    spellings = dict.fromkeys(word for _, item, _ in sitting.misses() for word in item.words)
    return [word for word in map(turn.lexicon.get, spellings) if word]


def _bring_forward(turn: Turn, sitting: Sitting) -> None:
    """The studied words that a miss turned on come due."""
    for card in cards.among(turn.record, [word.id for word in _missed_words(turn, sitting)]):
        if card.queue in ("review", "declared"):
            turn.write(reviews.set_due, card.word(turn.record), recall=turn.ts)


def _review_words(turn: Turn, sitting: Sitting) -> None:
    """A new word joins the reviews, one that was studied comes due, and one that was only declared is taught."""
    words = _missed_words(turn, sitting)
    for word in words:
        card = cards.get(turn.record, word.id)
        if card and card.queue == "declared":
            turn.write(reviews.reset, word.id)
        elif card and card.met:
            turn.write(reviews.set_due, word, recall=turn.ts)
        else:
            turn.write(reviews.add, word)
    heading = tr("Your coming rounds will have these:") if words else tr("Those misses turn on no one word.")
    turn.say("\n".join([heading, *map(turn.display.entry, words)]), [(tr("Review"), "/review")], long=True)


async def follow_up(turn: Turn, argument: str) -> None:
    """The buttons under a finished paper."""
    key, _, action = argument.partition(" ")
    sitting = sittings.load(turn.record, key)
    if sitting is None or len(sitting.responses) < len(sitting.items):
        raise NotFound(tr("That paper is no longer here. /exam sets another."))
    if action == "words":
        _review_words(turn, sitting)
    elif action == "writing":
        await _feed_back_on_writing(turn, sitting)
    elif action == "samples":
        samples = [f"{item.ask}\n{item.answer}\n{item.why}" for item in sitting.items if item.kind == "free"]
        turn.say("\n\n".join([tr("One way to write each:"), *samples]), role="teaching", long=True)
    else:
        _show_misses(turn, sitting, int(action) if action.isdecimal() and len(action) < 4 else 0)
