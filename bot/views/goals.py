"""How a goal stands, in words."""

from engine.scheduling.goals import Standing
from engine.wording import tr


def summary(standing: Standing) -> str:
    facts = standing._asdict()
    if not standing.words_left:
        return tr("Goal: HSK {level} by {by}. You have met every word of it; reviews will keep them.", **facts)
    if not standing.days_left:
        return tr(
            "Goal: HSK {level} by {by}. The day has come, with {words_left} words to go. /goal sets another.", **facts
        )
    if standing.on_track:
        return tr("Goal: HSK {level} by {by}. On track, with {words_left} words to go.", **facts)
    return tr("Goal: HSK {level} by {by}. Behind, with {words_left} words to go.", **facts)
