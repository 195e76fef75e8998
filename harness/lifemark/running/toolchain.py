"""The compilers and interpreters on this machine."""

import os
import shutil
import subprocess
import sys
from functools import cache

from lifemark.errors import LifemarkError
from lifemark.running.languages import Language

PLAIN_ENVIRONMENT = {"LANG": "C.UTF-8", "TERM": "xterm"}


@cache
def find_tool(name: str) -> str | None:
    return shutil.which(name)


def require_tool(name: str, language: Language) -> str:
    if found := find_tool(name):
        return os.path.abspath(found)
    raise LifemarkError(f"{language.title} needs {name}, which is not installed. {install_advice(language)}")


def install_advice(language: Language) -> str:
    command = f" (on Debian or Ubuntu: sudo apt install {language.install})" if language.install else ""
    return f"Install the tools{command} and mark again."


def environment(tool: str, language: Language) -> dict[str, str]:
    """All that a program is told: nothing of the teacher's own settings."""
    folders = [os.path.dirname(tool)] if os.path.isabs(tool) else []
    return {**PLAIN_ENVIRONMENT, "PATH": os.pathsep.join([*folders, os.defpath]), **language.env}


def students_python(chosen: str | None) -> str:
    """The real interpreter behind a name, since a version manager's shim is slow to start."""
    if chosen is None:
        return sys.executable
    try:
        asked = subprocess.run(
            [chosen, "-c", "import sys; print(sys.version_info[0]); print(sys.executable)"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
            check=True,
        )
        major, path = asked.stdout.splitlines()[-2:]
    except (OSError, ValueError, subprocess.SubprocessError):
        major = path = ""
    if major != "3":
        raise LifemarkError(
            f"--python {chosen} is not a Python 3 that runs. Give the path of an interpreter."
        )
    return path
