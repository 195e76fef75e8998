"""Rebuilds the outputs in the folder from what is stored there, and what the teacher decided."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from lifemark.reports.files import digest, own_code, stamp, write
from lifemark.reports.leaderboard import Place, leaderboards
from lifemark.reports.overlay import overlay
from lifemark.reports.pages import class_page, student_page
from lifemark.reports.sheets import marks_csv
from lifemark.reports.store import Manifest, Store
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
            self._write_pages(manifest, [id for id in manifest.ids if only is None or id in only], decisions)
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

    def _write_pages(self, manifest: Manifest, ids: list[str], decisions: Mapping[str, Any]) -> None:
        """Only those that are missing, or whose result, decisions or code have changed."""
        store, ledger = self.store, self.store.private / "pages.json"
        made: dict[str, str] = {}
        with suppress(OSError, msgspec.MsgspecError):
            made = msgspec.json.decode(ledger.read_bytes(), type=dict[str, str])
        for id in ids:
            own = decisions.get(id, {})
            facts = [own_code(), manifest.title, manifest.parts, store.stamp(id), own]
            if made.get(id) != digest([facts, stamp(store.page(id))]):
                write(store.page(id), student_page(overlay(store.load(id), own), manifest).encode())
                made[id] = digest([facts, stamp(store.page(id))])
        write(ledger, msgspec.json.encode(made))


def publish(store: Store) -> Published:
    return Publisher(store).publish()
