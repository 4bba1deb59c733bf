"""The codes under which courses are stored. What a course does is in `engine.courses`."""

from typing import Literal

CourseCode = Literal["zh", "en"]
MANDARIN_CODE: CourseCode = "zh"
ENGLISH_CODE: CourseCode = "en"
DEFAULT_CODE = MANDARIN_CODE
