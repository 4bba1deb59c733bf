"""The path's steps, in words."""

from engine.content import library
from engine.path.place import Place, Step
from engine.wording import tr

GOALS_LISTED = 3


def step_label(place: Place, step: Step) -> str:
    assert place.unit
    title = place.unit.title.english
    match step.kind:
        case "text":
            return tr('Part {number} of "{title}"', number=step.part + 1, title=title)
        case "words":
            return tr('More words of "{title}"', title=title)
        case "use":
            return tr("A sentence with your new words")
        case "pattern":
            return tr('The pattern "{pattern}"', pattern=library.grammar()[step.pattern].title)
        case "scene":
            return tr('The closing scene of "{title}"', title=title)


def can_do(place: Place) -> list[str]:
    """Lines on the goals that the learner has shown, the latest first. None if there is none yet."""
    shown = place.can_do()
    lines = ["• " + tr("I can {goal}.", goal=unit.goal) for unit in shown[:GOALS_LISTED]]
    if len(shown) > GOALS_LISTED:
        lines.append(tr("and {count} more", count=len(shown) - GOALS_LISTED))
    return [tr("What you have shown:"), *lines] if shown else []
