from pydantic import BaseModel

from bot.orchestrator import asks, tutoring
from bot.orchestrator.planner import Planner
from engine.lexicon.words import has_han

Intent = str
_SAME = "review speak story tones grammar scenario add progress hsk settings export forget explain".split()
_INTENTS = {kind: kind for kind in _SAME} | {"say": "word", "mean": "word", "sound": "word", "lesson": "english"}


class Route(BaseModel):
    intent: Intent
    argument: str
    reply: str


def built_in_route(planner: Planner, text: str) -> Route:
    if ask := asks.recognise(planner.record.lexicon, text):
        return Route(intent=_INTENTS.get(ask.kind, "help"), argument=ask.about, reply="")
    return Route(intent="word" if has_han(text) or len(text.split()) < 3 else "help", argument=text, reply="")


async def route(planner: Planner, text: str) -> Route:
    reply = await tutoring.consult(planner, text)
    if reply is None:
        return built_in_route(planner, text)
    if reply.plan:
        step = reply.plan[0]
        return Route(intent=step.activity, argument="" if step.activity == "settings" else step.topic, reply="")
    return Route(intent="answer", argument="", reply=" ".join(reply.messages))
