"""The learner's own units: a deck, a text's words or a dated occasion, taught a day's share at a time."""

from dataclasses import replace
from datetime import date

from bot.features.study import stages, story
from bot.features.study.stages import Stage
from bot.kernel.turn import Choice, Turn
from bot.meaning.wishes import Wish
from bot.orchestrator import roleplay
from bot.orchestrator.stories import written_story
from bot.orchestrator.topics import words_on
from bot.tasks.meet import MeetTask
from bot.tasks.sequence import AnyTask
from bot.views.words import clip
from engine.content import library
from engine.content.scenarios import in_language
from engine.errors import InvalidArgument, NotFound
from engine.ids import digest
from engine.lexicon.words import Word
from engine.path import decks
from engine.path.decks import Deck
from engine.practice import load
from engine.scheduling import cards, goals, reviews
from engine.store.learners import Occasion
from engine.wording import tr, tr_count

# A model's story can hold about this many new words, and still be nine tenths known.
WORDS_IN_A_STORY = 3
WORDS_A_DAY_FOR_AN_OCCASION = 3
MOST_WORDS_FOR_AN_OCCASION = 36
DECKS_LISTED = 8
_ON_A_TRIP = ("travel", "places", "food", "shopping")
_SCENES_OF_A_TRIP = ("taxi", "restaurant", "directions", "hotel")


def title_of(deck: Deck) -> str:
    return clip(deck.name, 40) or tr("Words that you added")


async def teach(turn: Turn, content: str, title: str, words: list[Word]) -> None:
    """With a model, some of the words are first met in a text. Each is then taught with its example."""
    wish = Wish(words=[word.hanzi for word in words[:WORDS_IN_A_STORY]])
    written = await written_story(replace(turn.planner, wish=wish), "")
    turn.say(tr_count("{title}: {count} new word.", "{title}: {count} new words.", len(words), title=title))
    tasks: list[AnyTask] = [story.tell(turn, written, "")] if written else []
    tasks += [MeetTask.of(word, twice=False) for word in words]
    await stages.begin(turn, content, Stage(tasks=tasks, longest=stages.UNTIMED))


async def plan_for(turn: Turn, name: str, day: date) -> None:
    """Make an occasion's unit: its words, which go first until its day, and the role-plays that lead up to it."""
    days = (day - goals.today(turn.record)).days
    if days < 0:
        raise InvalidArgument(tr("That date has passed."))
    name = clip(name, 60)
    scene = roleplay.find_card(turn.planner, name)
    topic = library.find_topic(name)
    is_a_trip = topic in ("travel", "places") or not (topic or scene)
    suggested = await words_on(turn.planner, name)
    listed = _on_topics(turn, _ON_A_TRIP if is_a_trip else (topic,)) if is_a_trip or topic else []
    needed = _words_of_scene(turn, scene.id) if scene else []
    new = [word for word in dict.fromkeys([*suggested, *needed, *listed]) if not cards.is_held(turn.record, word.id)]
    words = new[: min(MOST_WORDS_FOR_AN_OCCASION, WORDS_A_DAY_FOR_AN_OCCASION * (days + 1))]
    for word in words:
        turn.write(reviews.add, word, name)
    scenes = _SCENES_OF_A_TRIP if is_a_trip else (scene.id,) if scene else ()
    turn.prefer(occasions=decks.coming(turn.record) | {name: Occasion(day=day, scenarios=scenes)})
    plan = tr(
        "{name}: until {day}, your days start with its {count} words, and role-plays for it come in the last week.",
        name=name,
        day=day,
        count=len(words),
    )
    turn.say(plan, [(tr("Today"), "/today"), (tr("My decks"), "/path decks")])


def _on_topics(turn: Turn, topics: tuple[str, ...]) -> list[Word]:
    """The easiest first, and within a level the first topic's."""
    return sorted((word for topic in topics for word in turn.lexicon.by_topic(topic)), key=lambda word: word.hsk or 0)


def _words_of_scene(turn: Turn, scene: str) -> list[Word]:
    card = library.scenarios(turn.services.content_dir)[scene]
    values = card.draw(turn.rng)
    return [word for step in card.steps for word in load.new_words(turn.record, in_language(step.answer, values))]


def _key(deck: Deck) -> str:
    return digest(deck.name, 8)


def list_decks(turn: Turn) -> None:
    own = decks.of_learner(turn.record)
    if not own:
        turn.say(tr("No words of your own are waiting. Send a list or a text, or tell me of a trip and its date."))
        return
    lines = [tr("Your own words take turns with the path. A deck that is first, or has a date, goes before it.")]
    buttons: list[Choice] = []
    for number, deck in enumerate(own[:DECKS_LISTED], 1):
        facts = [tr_count("{count} word", "{count} words", deck.waiting)]
        facts += [tr("for {day}", day=deck.occasion.day)] if deck.occasion else []
        facts += [tr("first")] if deck.is_first else []
        facts += [tr("paused")] if deck.is_paused else []
        lines.append(f"{number}. {title_of(deck)}: {', '.join(facts)}")
        if deck.is_paused or deck.is_first:
            buttons.append((tr("{number}: take turns", number=number), f"/path usual {_key(deck)}"))
        if not deck.is_first:
            buttons.append((tr("{number}: put first", number=number), f"/path first {_key(deck)}"))
        if not deck.is_paused:
            buttons.append((tr("{number}: pause", number=number), f"/path pause {_key(deck)}"))
    if len(own) > DECKS_LISTED:
        lines.append(tr("and {count} more: type /path pause NAME or /path first NAME.", count=len(own) - DECKS_LISTED))
    turn.say("\n".join(lines), buttons, long=True, replaces=True, keeps_chinese=True)


def reorder(turn: Turn, action: str, named: str) -> None:
    """`action` is `first`, `pause` or `usual`, and `named` a deck's key or its name."""
    deck = next((one for one in decks.of_learner(turn.record) if named.lower() in (_key(one), one.name.lower())), None)
    if deck is None:
        raise NotFound(tr("No such deck has words waiting. /path decks lists those that do."))
    paused = tuple(name for name in turn.preferences.paused_decks if name != deck.name)
    first = None if deck.is_first else turn.preferences.first_deck
    turn.prefer(
        paused_decks=(*paused, deck.name) if action == "pause" else paused,
        first_deck=deck.name if action == "first" else first,
    )
    list_decks(turn)
