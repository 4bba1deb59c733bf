from bot.tutor.pages.imports import ROWS_LISTED as SKIPS_LISTED
from bot.tutor.pages.imports import WORDS_LISTED, declare_imported, import_bytes, import_file

__all__ = ["SKIPS_LISTED", "WORDS_LISTED", "declare_imported", "import_bytes", "import_file"]
