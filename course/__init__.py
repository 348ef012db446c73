"""Helpers for the lessons: data, figures, and feedback on exercises."""

from importlib import import_module
from typing import Any

# Each module loads on first use, so that `import course` costs nothing.
_NAMES_BY_MODULE = {
    "choosing": ["suggest_k"],
    "datasets": ["data_path", "load_seeds"],
    "features": ["choose_features", "require_distinct_rows"],
    "feedback": ["check", "hint", "progress"],
    "figures": ["show", "use_style"],
    "fonts": ["allow_any_text"],
    "plots": ["COLORS", "MARKERS", "plot_centers", "plot_clusters", "plot_links", "plot_paths"],
    "quizzes": ["quiz"],
    "tables": ["TableError", "inspect_table", "read_table"],
    "uploads": ["UploadButton", "chosen_file"],
    "waiting": ["progress_bar"],
    "workbooks": ["write_workbook"],
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'course' has no attribute {name!r}")
    return getattr(import_module(f"course.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
