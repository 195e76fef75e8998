"""A copy of a task: one for a teacher to change, or one that she can give to students."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec
import yaml

from lifemark.errors import LifemarkError
from lifemark.tasks.bio.spec import BioSpec
from lifemark.tasks.challenge.spec import ChallengeSpec
from lifemark.tasks.document import Document
from lifemark.tasks.loading import BUILT_IN, load_task, task_file

SCHEMA = "lifemark-task.schema.json"
HEADING = f"""\
# yaml-language-server: $schema={SCHEMA}
# Change anything here, and mark with: lifemark grade CLASS --task THIS_FILE
# Expected results are left out, so the reference works them out. Any that you write are checked.
# Add `hidden: true` to a test or a case to keep all but its marks from students.
"""
STORED_RESULTS = re.compile(
    r"^ +board: \|\n(?: +[.0]+\n)+|^ +(?:returns|result|digest): .*\n|^# `returns` .*\n"
    r"|, (?:returns: \d+|result: \"[^\"]*\"|digest: \w+)",
    re.MULTILINE,
)


def schema() -> str:
    """For editors, to complete and check a task file as it is typed."""
    found = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(BioSpec | ChallengeSpec),
    }
    return json.dumps(_as_yaml_reads_it(found), indent=1) + "\n"


def _as_yaml_reads_it(node: Any) -> Any:
    """An editor takes `1426` for a number, where lifemark reads every value as text."""
    if isinstance(node, list):
        return [_as_yaml_reads_it(item) for item in node]
    if not isinstance(node, dict):
        return node
    found = {key: _as_yaml_reads_it(value) for key, value in node.items()}
    return found | {"type": ["string", "number"]} if found.get("type") == "string" else found


def copy_task(name: str, target: Path, for_students: bool) -> None:
    spec = load_task(name).spec
    source = Document(task_file(name))
    if for_students:
        files = {target: _students_copy(source.data(), spec)}
    elif name in BUILT_IN:
        own_name = f"name: {json.dumps(target.stem, ensure_ascii=False)}"
        text = re.sub(r"(?m)^name: .*", lambda _: own_name, STORED_RESULTS.sub("", source.text))
        files = {target: HEADING + text, target.with_name(SCHEMA): schema()}
    else:
        files = {target: source.text}
    if target.exists():
        raise LifemarkError(f"{target} already exists, and is left as it is. Give another name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for path, text in files.items():
            if not path.exists():
                path.write_text(text, "utf-8")
    except OSError as error:
        raise LifemarkError(f"{target} cannot be written: {error.strerror}. Choose another place.") from None


def _students_copy(data: dict[str, Any], spec: object) -> str:
    """It is written afresh from the values, since a comment could give a hidden test away."""
    data = {key: value for key, value in data.items() if key not in ("written", "adjustments")}
    withheld = int(data.get("withheld", 0))
    if isinstance(spec, BioSpec):
        withheld += sum(stage.marks for test in spec.tests if test.hidden for stage in test.stages)
        for key in ("tests", "substitutes"):
            pairs = zip(data.get(key, ()), getattr(spec, key), strict=True)
            data[key] = [entry for entry, test in pairs if not spec.hides(test)]
    elif isinstance(spec, ChallengeSpec):
        withheld += sum(case.marks for group in spec.groups for case in group.cases if case.hidden)
        for entry, group in zip(data["groups"], spec.groups, strict=True):
            entry["cases"] = [
                kept for kept, case in zip(entry["cases"], group.cases, strict=True) if not case.hidden
            ]
        data["groups"] = [entry for entry in data["groups"] if entry["cases"]]
    if not (data.get("tests") or data.get("groups")):
        raise LifemarkError(
            "Every test is hidden, so students would have nothing to check. Show at least one."
        )
    return yaml.dump(
        {**data, "withheld": str(withheld)}, Dumper=_Readable, sort_keys=False, allow_unicode=True
    )


class _Readable(yaml.SafeDumper):
    """Boards stay as blocks, and numbers go without quotes."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        kind = "int" if re.fullmatch(r"0|[1-9][0-9]*", text) else "str"
        return self.represent_scalar(f"tag:yaml.org,2002:{kind}", text, style="|" if "\n" in text else None)


_Readable.add_representer(str, _Readable.represent_text)
