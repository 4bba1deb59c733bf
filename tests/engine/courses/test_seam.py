import re

from tests.support.catalogue import ROOT

WAYS_TO_TEST = [
    r"""["'](zh|en)["']""",
    r"\.is_chinese\b",
    r"(==|!=| is|is not) (courses\.)?(MANDARIN|ENGLISH)",
    r"""(course|language)(\.code)? (==|!=) ["A-Z]""",
]
LANGUAGE_TEST = re.compile("|".join(WAYS_TO_TEST))
HOMES = ("engine/courses/", "engine/course_codes.py")
# Here "zh" and "en" are parts of a syllable, a key in a package's data, and the source of the wording.
NOT_ABOUT_COURSES = (
    "engine/lexicon/pinyin.py",
    "engine/lexicon/zhuyin.py",
    "engine/lexicon/contrasts.py",
    "engine/lexicon/sources.py",
    "engine/dates.py",
    "engine/wording.py",
)


def test_only_the_courses_know_which_language_they_are():
    found = []
    for path in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("engine/**/*.py")):
        if not path.relative_to(ROOT).as_posix().startswith(HOMES + NOT_ABOUT_COURSES):
            found += [
                line.strip() for line in path.read_text(encoding="utf-8").splitlines() if LANGUAGE_TEST.search(line)
            ]
    assert found == []
