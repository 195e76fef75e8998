"""A language is data: how to recognise, build and run a program, and how to read its failures."""

import re
from functools import cache
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec
import yaml

Command = tuple[str, ...]

PATTERNS: tuple[str, ...] = (
    "claims",
    "comments",
    "entry",
    "own_main",
    "imports",
    "includes",
    "file_name",
    "too_new",
    "crash",
)
PATTERNS += ("syntax_error", "out_of_memory", "missing_library", "run_when", "rewrites")


class StandIn(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A file of ours that is put beside the student's."""

    source: str  # relative to the file that names it
    path: str = msgspec.field(name="as")
    when: str = ""  # a pattern that some source must match


class Language(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Patterns are regular expressions. In a command, these are filled in:

    {main} the file that starts the program, with its {folder}, {stem} and dotted {module} name;
    {others} the sources that start none;
    {program} the executable to make or run; {class} the class that holds the entry point;
    {python} the students' interpreter; {heap_mb} the share of the memory limit that a heap may have.
    """

    title: str
    extensions: tuple[str, ...]
    run: Command
    run_when: dict[str, Command] = {}  # used instead, when the main source matches the pattern
    build: tuple[Command, ...] = ()  # its steps
    attempts: tuple[Command, ...] = ((),)  # what to put for {attempt}, tried in turn until the build works
    trial: dict[str, str] = {}  # a program that must build and run: if it does not, the tools are at fault
    unbuffered: Command = ()  # for {unbuffered}, where there is no terminal to make it flush
    rewrites: dict[str, str] = {}  # patterns to replace in each source, keeping its lines
    too_new: str = ""  # a source that matches may be right although these tools cannot build it
    epilogue: str = ""  # added to the end of the main source
    env: dict[str, str] = {}  # a value may start with ~, for the teacher's home
    reads: tuple[str, ...] = ()  # folders that its tools need, besides those that they are installed in
    borrows: tuple[
        str, ...
    ] = ()  # extensions of another language, whose sources are built too, as {borrowed}
    claims: str = ""  # a source with a borrowed extension that matches is really in this language
    headers: tuple[str, ...] = ()  # extensions of sources that are never built by themselves
    comments: str = ""  # comments and strings, in which `entry` and `file_name` are not looked for
    entry: str = ""  # a source that matches could start the program
    own_main: str = ""  # a source that matches is the entrant's own test program, one of {tests}
    imports: str = ""  # how one source uses another, called {stem}
    includes: str = ""  # how one source takes in the text of another, called {name}
    file_name: str = ""  # the compiler wants the file named after this pattern's group
    utf8: bool = False  # sources must be UTF-8
    stand_ins: tuple[StandIn, ...] = ()
    crash: str = ""  # an uncaught error, in the output of a program that ended with a failing status
    syntax_error: str = ""
    out_of_memory: str = ""
    missing_library: str = ""  # its group is the library's name
    libraries: tuple[str, ...] = ()  # well known, so their absence is not the student's fault
    install_library: str = "Install its development package, and mark again."
    emulated: bool = False
    install: str = ""  # the Debian packages that hold the tools

    def problem(self) -> tuple[str, str] | None:
        """The field that cannot work, if any, and why."""
        if not self.extensions or not all(re.fullmatch(r"\.[^A-Z.]+", end) for end in self.extensions):
            return "extensions", "list the endings in lower case, each with its dot: [.rs]."
        if not (self.run and all(self.build) and self.attempts):
            return "run", 'a command is a list of words, such as [ruby, "{main}"]. None may be empty.'
        for name in PATTERNS:
            patterns = getattr(self, name)
            try:
                for pattern in [patterns] if isinstance(patterns, str) else patterns:
                    re.compile(pattern)
            except (re.error, OverflowError) as error:
                return name, f"`{name}` is not a regular expression: {error}. Mend it."
        missing = [found.source for found in self.stand_ins if not Path(found.source).is_file()]
        return ("stand_ins", f"{missing[0]} does not exist. Give its full path.") if missing else None

    def owns(self, path: str) -> bool:
        return PurePosixPath(path).suffix.lower() in self.extensions

    def shows(self, path: str) -> bool:
        return self.owns(path) or PurePosixPath(path).suffix.lower() in self.headers

    def code(self, source: str) -> str:
        return re.sub(self.comments, " ", source) if self.comments else source


@cache
def load_languages() -> dict[str, Language]:
    return msgspec.convert(_entries(Path(__file__).with_name("languages.yaml")), dict[str, Language])


def load_variants(path: Path, languages: dict[str, Language]) -> dict[str, Language]:
    """The languages that a file names, with the fields that it gives replaced and its stand-ins added."""
    variants = {}
    for name, changes in _entries(path).items():
        fields = msgspec.to_builtins(languages[name])
        stand_ins = [*fields["stand_ins"], *changes.get("stand_ins", ())]
        variants[name] = msgspec.convert({**fields, **changes, "stand_ins": stand_ins}, Language)
    return variants


def _entries(path: Path) -> dict[str, dict[str, Any]]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    entries: dict[str, dict[str, Any]] = yaml.load(path.read_bytes(), loader)
    for stand_in in (found for entry in entries.values() for found in entry.get("stand_ins", ())):
        stand_in["source"] = str(path.parent / stand_in["source"])
    return entries
