"""Rebuilds the outputs in the folder from what is stored there, and what the teacher decided."""

from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

import msgspec

from lifemark.reports.files import write
from lifemark.reports.leaderboard import Place, leaderboards
from lifemark.reports.overlay import overlay
from lifemark.reports.pages import class_page, student_page
from lifemark.reports.sheets import marks_csv
from lifemark.reports.store import Store
from lifemark.reports.summary import FORMAT, Summary, summarise


@dataclass(frozen=True)
class Published:
    index: Path
    summaries: list[Summary]
    leaderboards: dict[str, list[Place]]


class Publisher:
    """Remembers what it has read and written, so that one change costs one student's page."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._read: dict[str, tuple[object, Summary]] = {}  # with what each was made from
        self._written: dict[str, Summary] = {}

    def summaries(self) -> list[Summary]:
        manifest, decisions, summaries = self.store.manifest(), self.store.decisions.read(), []
        for id in manifest.ids:
            own = decisions.get(id, {})
            origin, known = (self.store.stamp(id), manifest.parts, own), self._read.get(id)
            if not known or known[0] != origin:
                known = self._read[id] = origin, summarise(overlay(self.store.load(id), own))
            summaries.append(known[1])
        return summaries

    def publish(self, only: Container[str] | None = None) -> Published:
        """`only` limits the students' pages. The lock keeps an older state from being written last."""
        store = self.store
        with store.decisions.locked():
            manifest, decisions, summaries = store.manifest(), store.decisions.read(), self.summaries()
            for summary in summaries:
                if (only is None or summary.id in only) and self._written.get(summary.id) is not summary:
                    result = overlay(store.load(summary.id), decisions.get(summary.id, {}))
                    write(store.page(summary.id), student_page(result, manifest).encode())
                    self._written[summary.id] = summary
            boards = leaderboards(summaries, manifest.pace)
            titles = {name: part.title for summary in summaries for name, part in summary.parts.items()}
            results = {
                "format": FORMAT,
                "task": manifest.task,
                "sandbox": manifest.sandbox,
                "submissions": summaries,
            }
            write(store.folder / "results.json", msgspec.json.format(msgspec.json.encode(results)) + b"\n")
            write(store.folder / "index.html", class_page(summaries, boards, manifest, titles).encode())
            write(store.folder / "marks.csv", marks_csv(summaries))  # last, as a spreadsheet may hold it
        return Published(store.folder / "index.html", summaries, boards)


def publish(store: Store) -> Published:
    return Publisher(store).publish()
