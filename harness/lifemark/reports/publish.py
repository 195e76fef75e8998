"""Rebuilds every output in the folder from what is stored there."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from lifemark.reports.files import write
from lifemark.reports.leaderboard import Place, leaderboards
from lifemark.reports.pages import class_page, student_page
from lifemark.reports.sheets import marks_csv
from lifemark.reports.store import Store
from lifemark.reports.summary import FORMAT, Summary, summarise


@dataclass(frozen=True)
class Published:
    index: Path
    summaries: list[Summary]
    leaderboards: dict[str, list[Place]]


def publish(store: Store) -> Published:
    manifest = store.manifest()
    summaries = []
    titles: dict[str, str] = {}
    for result in store.results():
        write(store.page(result.id), student_page(result, manifest).encode())
        summaries.append(summarise(result))
        titles |= {name: part.title for name, part in result.parts.items()}
    boards = leaderboards(summaries, manifest.pace)
    results = {"format": FORMAT, "task": manifest.task, "sandbox": manifest.sandbox, "submissions": summaries}
    write(store.folder / "results.json", msgspec.json.format(msgspec.json.encode(results)) + b"\n")
    write(store.folder / "marks.csv", marks_csv(summaries))
    write(store.folder / "index.html", class_page(summaries, boards, manifest, titles).encode())
    return Published(store.folder / "index.html", summaries, boards)
