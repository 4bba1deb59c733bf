"""Train the table and the heads that tell what a message means: `python -m training.meaning FOLDER`."""

import argparse
from pathlib import Path
from random import Random

import platformdirs
import torch

from engine.lexicon.compiled import open_lexicon
from training.meaning import examples, heads, table

HEADS = {"requests": examples.for_requests, "basics": examples.for_basics, "concerns": examples.for_concerns}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds tatoeba/, eracond/ and mucgec/; see docs/meaning.md")
    parser.add_argument("--only", nargs="+", choices=["table", *HEADS], default=["table", *HEADS])
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    lexicon = open_lexicon(platformdirs.user_cache_path("yidian-training"))
    sources = examples.Sources(lexicon, arguments.folder)
    for name in arguments.only:
        torch.manual_seed(arguments.seed)
        if name == "table":
            table.train(lexicon, sources.every_text())
        else:
            heads.train(name, HEADS[name](sources, Random(arguments.seed)))


if __name__ == "__main__":
    main()
