"""/path: what the learner can do, where they are, and what comes next. A unit can be chosen, or tested out of."""

from bot.features.study import own_units, stages, testing_out, unit_texts
from bot.kernel.turn import Choice, Turn
from bot.views import pictures
from bot.views.path import can_do, step_label
from bot.views.words import clip
from engine import worker
from engine.content import library
from engine.errors import NotFound
from engine.path import decks, place, units
from engine.path.place import Place, State
from engine.path.units import Unit
from engine.reports.path import stops
from engine.wording import later, tr

UNITS_LISTED = 12
LEVELS = "123456"
_STATE_NAMES: dict[State, str] = {
    "shown": later("shown"),
    "done": later("done"),
    "known": later("passed over"),
    "current": later("you are here"),
    "begun": later("begun"),
}


async def path(turn: Turn, argument: str) -> None:
    """The argument is a level, a unit, or what a button holds: an action and what it is on."""
    action, _, rest = argument.lower().removeprefix("hsk").strip().partition(" ")
    at = Place(turn.record)
    match action:
        case "":
            await _show(turn, at)
        case "decks":
            own_units.list_decks(turn)
        case "first" | "pause" | "usual":
            own_units.reorder(turn, action, rest)
        case "test":
            await testing_out.start(turn, _unit(rest or (at.unit.id if at.unit else "")))
        case "go":
            _go_to(turn, at, _unit(rest))
        case "scene":
            await stages.play_scene(turn, _unit(rest))
        case "text" | "pinyin" | "english" | "slow" if rest.rpartition(" ")[2].isdecimal():
            name, _, number = rest.rpartition(" ")
            unit = _unit(name)
            await unit_texts.show_again(turn, unit, min(int(number[:3]), len(unit.parts) - 1), action)
        case level if level in list(LEVELS):
            _list(turn, at, int(level), int(rest[:3]) if rest.isdecimal() else None)
        case _:
            _describe(turn, at, _unit(argument))


def _unit(name: str) -> Unit:
    """By its id, or by words of its title or its goal."""
    wanted = name.lower().strip()
    if wanted in units.files():
        return units.unit(wanted)
    by_title = [unit for unit in units.in_order() if wanted in " ".join(unit.title).lower()]
    by_goal = [unit for unit in units.in_order() if wanted in f"{unit.topic} {unit.goal}".lower()]
    if wanted and (by_title or by_goal):
        return [*by_title, *by_goal][0]
    raise NotFound(tr('I have no unit for "{name}". /path 1 lists the first level.', name=clip(name, 40)))


async def _show(turn: Turn, at: Place) -> None:
    lines = can_do(at)
    buttons: list[Choice] = [(tr("Continue"), "/continue")]
    if unit := at.unit:
        own_level = [one for one in units.files() if units.level_of(one) == unit.level]
        where = {"number": own_level.index(unit.id) + 1, "count": len(own_level), "level": unit.level}
        lines.append(
            tr('You are in "{title}", unit {number} of {count} in HSK {level}.', title=unit.title.english, **where)
        )
        lines.append(tr("It leads to: I can {goal}.", goal=unit.goal))
        lines.append(tr("Next: {step}.", step=step_label(at, at.steps_left[0])))
        buttons.append((tr("Test out of it"), f"/path test {unit.id}"))
    else:
        lines.append(tr("You have come to the end of the path. Reviews keep it, and /read opens any text."))
    buttons.append((tr("All units"), f"/path {unit.level if unit else LEVELS[-1]}"))
    if decks.of_learner(turn.record):
        buttons.append((tr("My decks"), "/path decks"))
    picture = await worker.MEDIA.run(pictures.path, await turn.report(worker.REPORTS, stops))
    turn.say("\n".join(lines), buttons, image=await turn.attach("path.png", picture), long=True)


def _list(turn: Turn, at: Place, level: int, start: int | None) -> None:
    """With no `start`, the page that has the learner's own unit."""
    ids = [one for one in units.files() if units.level_of(one) == level]
    if start is None:
        start = ids.index(at.unit.id) // UNITS_LISTED * UNITS_LISTED if at.unit and at.unit.id in ids else 0
    lines = [tr("HSK {level}", level=level)]
    buttons = []
    for number, one in enumerate(ids[start : start + UNITS_LISTED], start + 1):
        unit = units.unit(one)
        state = _STATE_NAMES.get(at.state(one))
        lines.append(f"{number}. {unit.title.english}: {unit.goal}" + (f" ({tr(state)})" if state else ""))
        buttons.append((str(number), f"/path {one}"))
    if start:
        buttons.append((tr("Back"), f"/path {level} {max(0, start - UNITS_LISTED)}"))
    if start + UNITS_LISTED < len(ids):
        buttons.append((tr("Next"), f"/path {level} {start + UNITS_LISTED}"))
    buttons += [(tr("HSK {level}", level=other), f"/path {other}") for other in LEVELS if int(other) != level]
    turn.say("\n".join(lines), buttons, long=True, replaces=True)


def _describe(turn: Turn, at: Place, unit: Unit) -> None:
    patterns = [turn.display.inline(library.grammar()[pattern].title) for pattern in unit.patterns]
    lines = [
        f"{unit.title.text} {unit.title.english} (HSK {unit.level})",
        tr("It leads to: I can {goal}.", goal=unit.goal),
        tr("Words: {words}", words=" ".join(unit.words)),
        tr("Patterns: {patterns}", patterns="; ".join(patterns)),
    ]
    read = [number for number in range(len(unit.parts)) if (unit.id, number) in at.parts_read()]
    buttons = [(tr("Reread part {number}", number=number + 1), f"/path text {unit.id} {number}") for number in read]
    if at.state(unit.id) in ("shown", "done"):
        buttons.append((tr("Play its scene"), f"/path scene {unit.id}"))
    else:
        buttons += [(tr("Go to it"), f"/path go {unit.id}"), (tr("Test out of it"), f"/path test {unit.id}")]
    turn.say("\n".join(lines), buttons, long=True)


def _go_to(turn: Turn, at: Place, unit: Unit) -> None:
    if at.state(unit.id) in ("shown", "done"):
        _describe(turn, at, unit)
        return
    turn.write(place.choose, unit.id)
    turn.prefer(unit=unit.id)
    turn.say(tr('You are now in "{title}".', title=unit.title.english), [(tr("Continue"), "/continue")])
