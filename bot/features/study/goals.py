"""/goal and /break: where a learner is going, how fast, and when they are away."""

import math
import re
from datetime import date, timedelta
from functools import partial

from bot.features.study import own_units
from bot.kernel.turn import Choice, Turn
from bot.views.goals import summary
from engine import worker
from engine.dates import date_in, days_away, read_date
from engine.decks.importing import put_off
from engine.errors import InvalidArgument
from engine.scheduling import goals
from engine.spans import joined
from engine.store.learners import MINUTES, MOST_DAILY_WORDS
from engine.wording import later, tr, tr_count

LONGEST_BREAK = 60
# In words.
LONGEST_OCCASION = 10
USAGE = later(
    "Try /goal hsk 3 by {date}, /goal hsk 3 in 6 months, /goal Chengdu on 3 March, /goal 20 minutes, or /goal off."
)
_LEVEL_AND_TIME = re.compile(r"(?:hsk ?)?(?P<level>[0-9]{1,2})(?: (?:by|before|on|in|until))? (?P<time>.+)")
_DAILY = re.compile(r"(?P<count>[0-9]{1,4}) ?(?P<unit>min|(?:new )?word)\w*(?: (?:a|per|each) day|/day| daily)?")


def _usage(turn: Turn) -> str:
    return tr(USAGE, date=goals.today(turn.record) + timedelta(180))


def _date(turn: Turn, text: str) -> date:
    if day := read_date(goals.today(turn.record), text):
        return day
    raise InvalidArgument(joined(" ", [tr("I could not read that date."), _usage(turn)]))


def button_for(turn: Turn, sentence: str) -> Choice | None:
    """The goal that a sentence speaks of, for the learner to set with a tap."""
    named = re.search(r"(?i)hsk ?([1-6])(?![0-9])", sentence)
    held = turn.preferences.goal
    day = date_in(goals.today(turn.record), sentence.lower())
    if day and (level := named[1] if named else held and held.level):
        return tr("Aim for HSK {level} by {day}", level=level, day=day), f"/goal hsk {level} by {day}"
    if named and not held:
        return tr("Aim for HSK {level}", level=named[1]), f"/goal hsk {named[1]}"
    return None


async def goal(turn: Turn, argument: str) -> None:
    text = " ".join(argument.lower().split()).rstrip(".!")
    if text in ("off", "none", "clear", "stop"):
        turn.prefer(goal=None, daily_words=None)
        turn.say(tr("Your goal is off. The path goes on at its usual pace."))
    elif text == "keep" and turn.preferences.goal:
        turn.prefer(goal=turn.preferences.goal.model_copy(update={"is_kept": True}))
        kept = tr("Both stay. I will teach as many words as fit your minutes, and won't bring it up again.")
        turn.say(kept, [(tr("Today"), "/today"), (tr("Practice paper"), "/exam")])
    elif daily := _DAILY.fullmatch(text):
        _set_daily(turn, int(daily["count"]), in_minutes=daily["unit"] == "min")
    elif named := _LEVEL_AND_TIME.fullmatch(text):
        turn.prefer(goal=goals.new_goal(turn.record, int(named["level"]), _date(turn, named["time"])), daily_words=None)
        await _show(turn)
    elif level := re.fullmatch(r"(?:hsk ?)?([1-6])", text):
        spans = {3: tr("In 3 months"), 6: tr("In 6 months"), 12: tr("In a year")}
        buttons = [(label, f"/goal hsk {level[1]} in {months} months") for months, label in spans.items()]
        turn.ask_for(f"/goal hsk {level[1]}", tr("By when? Tap one, or type a date."), buttons, replaces=True)
    elif occasion := _occasion(turn, argument):
        await own_units.plan_for(turn, *occasion)
    elif text:
        raise InvalidArgument(_usage(turn))
    else:
        await _show(turn)


def _occasion(turn: Turn, text: str) -> tuple[str, date] | None:
    """The name and the day in "Chengdu on 3 March"."""
    words = text.strip(".!").split()[:LONGEST_OCCASION]
    for place in range(1, len(words)):
        when = re.sub("^(?:by|before|on|in) (?:the )?", "", " ".join(words[place:]).lower())
        if (day := read_date(goals.today(turn.record), when)) and not words[0].lower().startswith("hsk"):
            return " ".join(words[:place]), day
    return None


def _set_daily(turn: Turn, count: int, in_minutes: bool) -> None:
    if in_minutes and count not in MINUTES:
        raise InvalidArgument(tr("Give between {least} and {most} minutes.", least=MINUTES[0], most=MINUTES[-1]))
    if not in_minutes and not 1 <= count <= MOST_DAILY_WORDS:
        raise InvalidArgument(tr("I teach between 1 and {most} new words a day.", most=MOST_DAILY_WORDS))
    if in_minutes:
        turn.prefer(minutes=count, daily_words=None)
        told = tr("Your days will take about {count} minutes, reviews included.", count=count)
    else:
        turn.prefer(daily_words=count)
        told = tr_count("That is {count} new word a day.", "That is {count} new words a day.", count)
    is_held_back = not in_minutes and turn.preferences.minutes is not None
    limit = tr("Your {count} minutes a day come first.", count=turn.preferences.minutes) if is_held_back else ""
    turn.say(joined(" ", [told, limit]), [(tr("Today"), "/today")])


async def tell_if_it_does_not_fit(turn: Turn) -> None:
    """A goal never stretches the day, so the learner chooses more minutes, a later date, or neither."""
    if turn.preferences.goal and turn.preferences.minutes and not turn.preferences.goal.is_kept:
        standing = await turn.report(worker.REPORTS, partial(goals.standing, goal=turn.preferences.goal))
        if standing:
            _offer_ways_to_fit(turn, standing)


def _offer_ways_to_fit(turn: Turn, standing: goals.Standing) -> None:
    minutes = turn.preferences.minutes
    if not (minutes and standing.words_left and standing.days_left) or goals.fits(standing.minutes_a_day, minutes):
        return
    enough = min(MINUTES[-1], 5 * math.ceil(standing.minutes_a_day / 5))
    days = min(365 * goals.LONGEST_YEARS, math.ceil(standing.days_left * standing.minutes_a_day / minutes))
    later_day = goals.today(turn.record) + timedelta(days)
    buttons = [
        (tr("Move it to {day}", day=later_day), f"/goal hsk {standing.level} by {later_day}"),
        (tr("Keep both as they are"), "/goal keep"),
    ]
    if standing.is_realistic:
        buttons.insert(0, (tr("Make it {count} minutes", count=enough), f"/settings minutes {enough}"))
    told = tr(
        "Your goal does not fit {minutes} minutes a day: it needs about {needed}.", minutes=minutes, needed=enough
    )
    turn.say(told, buttons)


async def _show(turn: Turn) -> None:
    # The helper reads the stored record, which does not have a goal that this turn has just set.
    standing = await turn.report(worker.REPORTS, partial(goals.standing, goal=turn.preferences.goal))
    if standing is None:
        pace = turn.preferences.daily_words
        now = tr("You have asked for {count} new words a day.", count=pace) if pace else tr("You have no goal yet.")
        levels = [(tr("HSK {level}", level=level), f"/goal hsk {level}") for level in range(1, goals.TOP_LEVEL + 1)]
        turn.say(f"{now} {_usage(turn)}", levels)
        return
    lines = [summary(standing)]
    buttons = [(tr("Today"), "/today")]
    if standing.words_left and standing.days_left:
        lines.append(
            tr(
                "Over {days_left} days, that takes {words_a_day} new words and about {minutes_a_day} minutes a day.",
                **standing._asdict(),
            )
        )
        buttons.append((tr("Sort out words I know"), f"/sort {standing.level}"))
    if standing.words_left and standing.days_left and not standing.is_realistic:
        lines.append(
            tr(
                "That is not realistic: I teach at most {most} a day, and over {minutes} minutes is hard to keep up."
                " A later date or a lower level would help.",
                most=MOST_DAILY_WORDS,
                minutes=goals.MOST_MINUTES,
            )
        )
    if turn.preferences.edition != goals.EDITION:
        lines.append(tr("A goal counts the words of the {edition} list, which I teach from.", edition=goals.EDITION))
    if not turn.preferences.placed and standing.level > 1 and standing.words_left:
        buttons.append((tr("Find my level"), "/placement"))
    turn.next_steps.append(tr("start the day with /today."))
    turn.say("\n".join(lines), buttons, replaces=True)
    _offer_ways_to_fit(turn, standing)


async def take_a_break(turn: Turn, argument: str) -> None:
    text = argument.lower().removeprefix("for ").strip(" .!")
    if text in ("off", "end", "over"):
        turn.prefer(back_on=None)
        turn.say(tr("Welcome back. Your reviews keep their new dates."), [(tr("Today"), "/today")])
        return
    if not text:
        buttons = [(tr("{count} days", count=days), f"/break {days}") for days in (3, 7, 14)]
        turn.ask_for("/break", tr("How many days will you be away, from tomorrow?"), buttons)
        return
    days = days_away(goals.today(turn.record), text)
    if days is None or not 1 <= days <= LONGEST_BREAK:
        raise InvalidArgument(tr("Give 1 to {most} days, as in /break 7 days.", most=LONGEST_BREAK))
    dues = await turn.report(worker.REPORTS, partial(goals.after_a_break, days=days))
    await put_off(turn.services.database, turn.record, dues)
    back = goals.today(turn.record) + timedelta(days + 1)
    turn.prefer(back_on=back)
    moved = tr_count(
        "{count} review is put off until then.", "{count} reviews are spread over the days after that.", len(dues)
    )
    turn.say(joined(" ", [tr("Enjoy it. No reminders until {day}.", day=back), moved if dues else ""]))
    turn.next_steps.append(tr("come back with /today."))
