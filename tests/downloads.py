"""What each learning platform hands a teacher, as files by path. Give them to `zipped` or `support.lay`."""

import io
import itertools
import zipfile
from dataclasses import dataclass, field

import yaml


@dataclass
class Pupil:
    name: str  # given name first
    id: str  # whatever the platform knows them by
    files: dict  # text or bytes, by name
    late: bool = False
    earlier: list = field(default_factory=list)  # the files of earlier attempts, oldest first

    @property
    def attempts(self):
        return [*self.earlier, self.files]

    @property
    def email(self):
        return f"{self.id}@school.example"


def zip_bytes(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def zipped(path, files):
    path.write_bytes(zip_bytes(files))
    return path


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def canvas(pupils):
    files, attachments = {}, itertools.count(880_001)
    for pupil in pupils:
        *given, family = pupil.name.lower().split()
        prefix = f"{family}{''.join(given)}{'_LATE' * pupil.late}_{pupil.id}"
        files |= {f"{prefix}_{next(attachments)}_{name}": content for name, content in pupil.files.items()}
    return files


def moodle(pupils, joint="/"):
    """The joint is "_/" before Moodle 4.1, and "_" with folders off."""
    return {
        f"{pupil.name}_{pupil.id}_assignsubmission_file{joint}{name}": content
        for pupil in pupils
        for name, content in pupil.files.items()
    }


def blackboard(pupils, assignment="Game_of Life", typed=""):
    files, typed = {}, typed or "There is no student submission text data for this assignment."
    for pupil in pupils:
        for day, attempt in enumerate(pupil.attempts, 1):
            prefix = f"{assignment}_{pupil.id}_attempt_2031-03-{day:02}-09-30-00"
            stored = {name: f"{prefix}_{name.replace(' ', '20')}" for name in attempt}
            files |= {stored[name]: content for name, content in attempt.items()}
            files[f"{prefix}.txt"] = (
                f"Name: {pupil.name} ({pupil.id})\nAssignment: {assignment}\nCurrent Grade: Needs Grading\n\n"
                f"Submission Field:\n{typed}"
                "\n\nComments:\nThere are no student comments for this assignment.\n\nFiles:\n"
            ) + "".join(f"\tOriginal filename: {name}\n\tFilename: {stored[name]}\n\n" for name in attempt)
    return files


def teams(pupils, assignment="Game of Life"):
    files = {}
    for pupil in pupils:
        folder = f"{pupil.name}/{assignment}"
        files[f"Student Work/Working files/{folder}/draft.py"] = "print('not yet')"
        for version, attempt in enumerate(pupil.attempts, 9):  # so that 10 must beat 9
            files |= inside(f"Student Work/Submitted files/{folder}/Version {version}", attempt)
    return files


def github(pupils, slug="game-of-life", prefix="game-of-life"):
    files = {}
    for pupil in pupils:
        clone = {".git/HEAD": "ref: refs/heads/main\n", **pupil.files}
        files |= inside(f"{slug}-submissions/{prefix}-{pupil.id}", clone)
    return files


def gradescope(pupils, first=7001):
    """Each of the pupils may be a list: a group, whose first member's files are handed in."""
    files, metadata = {}, {}
    for number, entry in enumerate(pupils, first):
        group = entry if isinstance(entry, list) else [entry]
        files |= inside(f"submission_{number}", group[0].files)
        metadata[f"submission_{number}"] = {
            ":submitters": [{":name": each.name, ":sid": each.id, ":email": each.email} for each in group],
            ":created_at": "2031-03-01 09:30:00.000000000 Z",
            ":history": [{":id": 1, ":submitters": [{":name": "Former Partner", ":sid": "0"}]}],
        }
    files["submission_metadata.yml"] = yaml.safe_dump(metadata, allow_unicode=True)
    return inside("assignment_4242_export", files)
