"""/help and /stop."""

from bot.activities.turn import Turn
from bot.tutor import commands


async def show_help(turn: Turn, argument: str) -> None:
    course = turn.preferences.course
    listed = [
        (f"/{name}: {description}", commands.COMMANDS[name])
        for name, description in commands.menu(course, turn.is_admin)
    ]
    turn.say("\n".join(line for line, command in listed if command.target.startswith("activities")))
    turn.say(
        "\n".join(
            line
            for line, command in listed
            if not command.target.startswith("activities") and not command.admin and "help" not in line
        )
    )
    if turn.is_admin:
        turn.say("\n".join(["For admins:", *(line for line, command in listed if command.admin)]))
    if course == "zh":
        turn.say(
            "No Chinese keyboard needed: type ni3 hao3. Send any Chinese to get its pinyin, send a word list to import"
            ' it, or just ask: "test me on food words".'
        )


async def stop(turn: Turn, argument: str) -> None:
    if turn.activity is None and turn.session.paused:
        turn.activity, turn.session.paused = commands.load_activity(turn.session.paused), None
    if turn.activity is None:
        turn.say("Nothing is running.")
        return
    await turn.activity.on_stop(turn)
    turn.end()
