"""Faults that the users of other graders have met. One class holds nearly all of them."""

import csv
import html
import os
import subprocess
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import openpyxl
import pytest
from support import check, grade, lay, life, lifemark, marks, needs

pytestmark = pytest.mark.xdist_group("known faults")

MARKUP = "<b>#</b><!--"
SECOND_TEST = "len(first) > 4"
FLOOD = f"""print(board := "\\n".join(rows(live)))
    while {SECOND_TEST} and live != first: print(board)"""  # the right board, for ever
CLASS = {
    "digits.py": life(before='print("Enter 5 lines of 5, such as 00000 or 0.0.0 (11x11, 1996): ")'),
    "stray.py": life(after='print("Goodbye, and thanks for 00 games...")'),
    "bytes.py": life(
        before=r'import os; os.write(1, b"caf\xe9 \xff\x01\n")',
        each=r'if line == "+1": raise ValueError("caf\udce9\x01")',
    ),
    "endless.py": life(show=FLOOD),
    "greedy.py": life(before="hoard = []", each=f'while {SECOND_TEST}: hoard.append(b"x" * 2**24)'),
    "hangs.py": life(each=f"while not {SECOND_TEST}: pass"),
    "shadows/life.py": life(before="import json, reference, rules; json.MINE, reference.MINE, rules.MINE"),
    **{f"shadows/{name}.py": "MINE = 1\n" for name in ("json", "reference", "rules")},
    "spaced/my life (2).py": life(),
    "mac/life.py": life(),
    "mac/__MACOSX/._life.py": b"\0\5\26\7",
    "=1+1.py": life(before=f'print("{MARKUP}")'),
}
JAVA = """\
package hw; import java.util.*;
public class Life {
    static boolean[][] first = new boolean[13][13];
    static void show(int generation) {
        boolean[][] now = first;
        for (; generation > 0; generation--) {
            boolean[][] next = new boolean[13][13];
            for (int r = 1; r < 12; r++) for (int c = 1; c < 12; c++) {
                int block = 0;
                for (int k = 0; k < 9; k++) if (now[r - 1 + k / 3][c - 1 + k % 3]) block++;
                next[r][c] = block == 3 || block == 4 && now[r][c];
            }
            now = next;
        }
        for (int r = 1; r < 12; r++, System.out.println())
            for (int c = 1; c < 12; c++) System.out.print(now[r][c] ? '█' : '.');
    }
    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        for (int r = 4; r < 9; r++) {
            String row = in.next();
            for (int c = 4; c < 9; c++) first[r][c] = row.charAt(c - 4) == '0';
        }
        int shown = 0;
        show(0);
        for (String line; !(line = in.next()).equals("-1"); )
            show(shown = Integer.parseInt(line.substring(1)) + (line.charAt(0) == '+' ? shown : 0));
    }
}
"""


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    out = folder / "out"
    records = grade(lay(folder / "class", CLASS), out, "--quick", "--time-limit", "1")
    return SimpleNamespace(
        out=out,
        records=records,
        marks=marks(records),
        page=lambda name: next((out / "students").glob(f"*{name}*.html")).read_text("utf-8"),
        verdicts=lambda id: " ".join(stage["verdict"] for stage in records[id]["parts"]["2a"]["stages"]),
    )


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    needs("javac")
    path = lay(tmp_path_factory.mktemp("java"), {"Life.java": JAVA}) / "Life.java"
    return check(path, "--quick", env={"LANG": "C", "LC_ALL": "C"})


def exported(marked, kind, name):
    done = lifemark("export", marked.out, "--to", kind, "-o", marked.out.parent / name)
    assert done.returncode == 0, done.stderr
    return marked.out.parent / name


def test_digits_in_a_prompt_are_not_cells(marked):
    assert (marked.marks["digits"], marked.records["digits"]["needs_review"]) == (25, False)


def test_words_after_the_last_board_cost_nothing_and_are_shown(marked):
    assert marked.marks["stray"] == 25
    assert "Goodbye, and thanks" in marked.page("stray")


def test_stray_bytes_are_escaped_and_spoil_no_file(marked):
    assert r"caf\xe9 \xff" in marked.page("bytes")
    assert "caf" in marked.verdicts("bytes")
    assert "caf" in ElementTree.tostring(
        ElementTree.parse(exported(marked, "junit", "j.xml")).getroot(), "unicode"
    )


def test_a_flood_of_boards_is_stopped_and_is_no_pass(marked):
    assert "output limit" in marked.verdicts("endless")
    assert marked.marks["endless"] == 14 + 2
    assert len(marked.page("endless")) < 100_000


def test_a_hoard_of_memory_is_stopped(marked, tmp_path):
    lay(tmp_path, {"greedy.py": CLASS["greedy.py"]})
    record = check(tmp_path, "--quick", "--time-limit", "30")  # a virtual machine may be slow to find pages
    assert "memory limit" in record["review_reasons"][0]
    assert not any("memory" in marked.verdicts(id) for id in marked.records if id != "greedy")


def test_a_hang_costs_only_the_rest_of_its_own_test(marked):
    assert "time limit" in marked.verdicts("hangs")
    assert marked.marks["hangs"] == 2 + 11


def test_a_students_modules_serve_only_the_student(marked):
    assert marked.marks["shadows"] == 25
    # Nor do they reach lifemark when it is started among them.
    command = [os.path.join(os.path.dirname(sys.executable), "lifemark"), "check", ".", "--quick"]
    assert (
        subprocess.run(command, cwd=marked.out.parent / "class" / "shadows", capture_output=True).returncode
        == 0
    )


def test_a_name_with_spaces_and_brackets_is_a_program(marked):
    assert marked.marks["spaced"] == 25


def test_a_macs_litter_is_no_second_program(marked):
    assert (marked.marks["mac"], marked.records["mac"]["needs_review"]) == (25, False)


def test_a_java_package_is_found_wherever_it_is_declared(java):
    assert java["marks"] == 25


def test_a_block_character_compiles_in_any_locale(java):
    assert java["notes"] == ["The program shows █ for on and . for off."]


def test_markup_and_formulas_stay_text(marked):
    page = marked.page("1")
    assert html.escape(MARKUP) in page
    assert MARKUP not in page
    rows = csv.DictReader((marked.out / "marks.csv").read_text("utf-8-sig").splitlines())
    assert "'=1+1" in [row["name"] for row in rows]
    book = openpyxl.load_workbook(exported(marked, "xlsx", "marks.xlsx"))
    cells = [cell for sheet in book for row in sheet for cell in row if "=1+1" in str(cell.value)]
    assert {cell.data_type for cell in cells} == {"s"}


@pytest.fixture
def pair(tmp_path):
    return lay(tmp_path / "class", {"Ada Example.py": life(), "Bo Sample.py": life(each="continue")})


def test_a_roster_from_excel_matches_everyone(pair, tmp_path):
    lay(tmp_path, {"roster.csv": "Name\r\nAda Example\r\nBo Sample\r\n".encode("utf-8-sig")})
    records = grade(pair, tmp_path / "out", "--quick", "--roster", tmp_path / "roster.csv").values()
    assert [(record["name"], record["marks"]) for record in records] == [
        ("Ada Example", 25),
        ("Bo Sample", 6),
    ]


def test_a_teachers_mark_survives_marking_afresh(pair, tmp_path):
    grade(pair, tmp_path / "out", "--quick")
    lifemark("set-mark", tmp_path / "out", "Bo Sample", "2a", "12")
    assert list(marks(grade(pair, tmp_path / "out", "--quick", "--afresh")).values()) == [25, 12]


def test_a_busy_machine_gives_the_same_marks(marked, tmp_path):
    folder = lay(tmp_path / "class", {name: CLASS[name] for name in ("digits.py", "stray.py", "greedy.py")})
    spin = "import time\nwhile time.process_time() < 60: pass"
    others = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(os.cpu_count())]
    try:
        records = grade(folder, tmp_path / "out", "--quick", "--time-limit", "1")
    finally:
        for other in others:
            other.kill()
            other.wait()
    assert marks(records).items() <= marked.marks.items()
