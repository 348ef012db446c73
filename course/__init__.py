"""Helpers for the lessons: data, figures, and feedback on exercises."""

from importlib import import_module
from typing import Any

# Each module loads on first use, so that `import course` costs nothing.
_NAMES_BY_MODULE = {
    "choosing.suggestion": ["suggest_k"],
    "datasets": ["data_path", "load_seeds"],
    "display.figures": ["show", "use_style"],
    "display.fonts": ["allow_any_text"],
    "display.plots": [
        "COLORS",
        "MARKERS",
        "plot_centers",
        "plot_clusters",
        "plot_links",
        "plot_paths",
    ],
    "display.waiting": ["progress_bar"],
    "exercises.feedback": ["check", "hint", "progress"],
    "own_data.export": ["download_link", "export_clusters"],
    "own_data.features": ["choose_features", "require_distinct_rows"],
    "own_data.steps": ["Steps"],
    "own_data.uploads": ["UploadButton", "chosen_file"],
    "own_data.workbooks": ["write_workbook"],
    "quizzes": ["quiz"],
    "tables": ["TableError", "inspect_table", "read_table"],
}
_MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'course' has no attribute {name!r}")
    return getattr(import_module(f"course.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
