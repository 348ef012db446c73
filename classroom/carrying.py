"""Carry a student's work from their copy of a lesson into its new edition."""

import ast
import re
import uuid
from collections import Counter, defaultdict
from difflib import SequenceMatcher

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from classroom.editions import has_tag
from classroom.stamps import Stamp, digest

SET_ASIDE = (
    "**Your version of an earlier cell.** The lesson has changed here, so this is kept as text. "
    "Copy what you need from it.\n\n"
)


def carry_work(theirs: NotebookNode, old: Stamp, fresh: NotebookNode, new: Stamp) -> Counter[str]:
    """Put the work in `theirs` into `fresh`. Return how many cells of each kind there were."""
    same, place_after = _align(old, new)
    slots = {name: list(new.cells).index(cell_id) for cell_id, name in new.answers.items()}
    same |= {cell_id: slots[name] for cell_id, name in old.answers.items() if name in slots}
    before: defaultdict[int, list[NotebookNode]] = defaultdict(list)  # by position in `fresh`
    carried: Counter[str] = Counter()
    origins, left_out, place = _origins(theirs, old), set(), 0
    for cell, origin in zip(theirs.cells, origins, strict=True):
        if origin is None:
            if cell.source.strip():
                cell.id = uuid.uuid4().hex[:8]
                before[place].append(cell)
                carried["added by you"] += 1
            continue
        if digest(cell.source) == old.cells[origin]:
            pass
        elif origin in same:
            # If they moved it down, it may need the cells that are now above it.
            built = fresh.cells[same[origin]]
            cell.update(id=built.id, metadata=built.metadata)
            before[max(place, same[origin])].append(cell)
            left_out.add(same[origin])
            carried["with an answer" if origin in old.answers else "changed by you"] += 1
        elif _carry_settings(cell, fresh):
            carried["with your settings"] += 1
        else:
            before[place_after[origin]].append(_as_text(cell))
            carried["changed by both you and the lesson, and so kept as text"] += 1
        following = same[origin] + 1 if origin in same else place_after[origin]
        place = following if digest(cell.source) == old.cells[origin] else max(place, following)

    # An answer that they merged into another cell must not be undone by its blank.
    code = "\n".join(cell.source for cell in theirs.cells if cell.cell_type == "code")
    gone = old.answers.keys() - set(origins)
    left_out |= {same[i] for i in gone if i in same and f"def {old.answers[i]}(" in code}
    cells = []
    for position, built in enumerate([*fresh.cells, None]):
        cells += before[position] + ([built] if built and position not in left_out else [])
    fresh.cells = cells
    return carried


def _align(old: Stamp, new: Stamp) -> tuple[dict[str, int], dict[str, int]]:
    """By old id: the position of each unchanged cell, and of what follows each other one."""
    texts = [
        [stamp.answers.get(key, text) for key, text in stamp.cells.items()] for stamp in (old, new)
    ]
    ids, same, place_after = list(old.cells), {}, {}
    matcher = SequenceMatcher(a=texts[0], b=texts[1], autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        for offset, cell_id in enumerate(ids[start:end]):
            if kind == "equal":
                same[cell_id] = new_start + offset
            else:
                place_after[cell_id] = (
                    new_end if end - start != new_end - new_start else new_start + offset + 1
                )
    return same, place_after


def _origins(theirs: NotebookNode, old: Stamp) -> list[str | None]:
    """For each of their cells, the id of the built cell that it was, or None if they added it."""
    kept = {cell.get("id") for cell in theirs.cells}
    # Some editors give cells new ids, and so does cutting and pasting one.
    lost = [cell_id for cell_id in old.cells if cell_id not in kept]
    unclaimed, origins = set(old.cells), []
    for cell in theirs.cells:
        named = re.findall(r"""(?:^def |\bquiz\(['"])([\w.]+)""", cell.source, re.MULTILINE)
        alike = [
            i for i in lost if old.cells[i] == digest(cell.source) or old.answers.get(i) in named
        ]
        origin = next((each for each in [cell.get("id"), *alike] if each in unclaimed), None)
        unclaimed.discard(origin or "")
        origins.append(origin)
    return origins


def _carry_settings(cell: NotebookNode, fresh: NotebookNode) -> bool:
    """If this cell only sets what the new settings cell does, put its values in there."""
    targets = [each for each in fresh.cells if has_tag(each, "parameters")]
    if not (targets and has_tag(cell, "parameters")):
        return False
    try:
        statements = [ast.unparse(statement) for statement in ast.parse(cell.source).body]
    except SyntaxError:
        return False
    lines = targets[0].source.splitlines()
    places = {line.partition(" = ")[0]: number for number, line in enumerate(lines)}
    names = [statement.partition(" = ")[0] for statement in statements]
    if not set(names) <= places.keys():
        return False
    for name, statement in zip(names, statements, strict=True):
        _, mark, comment = lines[places[name]].partition("  # ")
        lines[places[name]] = statement + mark + comment
    targets[0].source = "\n".join(lines)
    return True


def _as_text(cell: NotebookNode) -> NotebookNode:
    """Code written for the old lesson could undo the correction, so it must not run."""
    text = cell.source if cell.cell_type == "markdown" else f"~~~~python\n{cell.source}\n~~~~"
    return new_markdown_cell(SET_ASIDE + text, **{k: cell[k] for k in ["attachments"] if k in cell})
