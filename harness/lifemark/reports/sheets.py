"""marks.csv, as a spreadsheet will open it."""

import csv
import io
from collections.abc import Sequence

from lifemark.reports.summary import Summary


def as_text(cell: object) -> object:
    """A spreadsheet would run a cell that starts like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def marks_csv(summaries: Sequence[Summary]) -> bytes:
    parts = list(dict.fromkeys(name for summary in summaries for name in summary.parts))
    rows: list[list[object]] = [
        ["id", "name", *parts, "marks", "out_of", "unmarked", "needs_review", "reasons"]
    ]
    for summary in summaries:
        marks = [summary.parts[name].marks if name in summary.parts else None for name in parts]
        total = None if len(summary.unmarked) == len(summary.parts) else summary.marks
        review = ["yes" if summary.needs_review else "no", " ".join(summary.review_reasons)]
        rows.append(
            [summary.id, summary.name, *marks, total, summary.out_of, " ".join(summary.unmarked), *review]
        )
    text = io.StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read accents
