"""The HTML pages. Each is one file that needs no network."""

from collections.abc import Sequence
from functools import cache
from pathlib import PurePosixPath

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from lifemark.model.result import Result, Source
from lifemark.reports.leaderboard import Place
from lifemark.reports.store import Manifest, file_stem
from lifemark.reports.summary import Summary, score

LEXERS = {"h": "cpp", "hpp": "cpp", "cc": "cpp", "cxx": "cpp", "cp": "cpp", "pp": "pascal", "mjs": "js"}


@cache
def _lexer(extension: str) -> Lexer:
    try:
        return get_lexer_by_name(LEXERS.get(extension, extension), stripnl=False)
    except ClassNotFound:
        return get_lexer_by_name("text", stripnl=False)


@cache
def _formatter() -> "HtmlFormatter[str]":
    return HtmlFormatter(nowrap=True)


def _highlighted(source: Source) -> list[Markup]:
    lexer = _lexer(PurePosixPath(source.path).suffix.lower()[1:])
    return [Markup(line) for line in highlight(source.text, lexer, _formatter()).split("\n")[:-1]]


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("lifemark.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(highlighted=_highlighted, score=score, file_stem=file_stem)
    return templates


def student_page(result: Result, manifest: Manifest) -> str:
    return (
        _templates()
        .get_template("student.html")
        .render(
            result=result, place=result.timing and Place("", result.name, result.timing), title=manifest.title
        )
    )


def class_page(summaries: Sequence[Summary], boards: dict[str, list[Place]], manifest: Manifest) -> str:
    return (
        _templates()
        .get_template("class.html")
        .render(summaries=summaries, leaderboards=boards, sandbox=manifest.sandbox, title=manifest.title)
    )
