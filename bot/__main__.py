"""Where Yidian starts. Most of a short command is imports, so what makes those quicker comes before them."""

import gc
import os

# Importing makes many objects and hardly any garbage.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def start() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # pydantic would read every installed package's metadata, to look for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    from bot.cli.main import main

    main()


if __name__ == "__main__":
    start()
