# How to recognise, build and run a program in each language. The fields are explained in languages.py.

python:
  title: Python
  extensions: [.py, .pyw]
  comments: '#.*'
  imports: '^[ \t]*(?:from|import)\b.*\b{stem}\b'
  utf8: true
  run: ["{python}", -s, -B, -X, utf8, "{main}"]
  trial: {trial.py: pass}
  run_when:
    '(?m)^from\s+\.': ["{python}", -s, -B, -X, utf8, -m, "{module}"]
  env: {PYTHONPATH: ., PYTHONHASHSEED: "0", OPENBLAS_NUM_THREADS: "1", PYTHON_COLORS: "0"}
  stand_ins:
    - {source: stand_ins/hidden.py.txt, as: lifemark.py}
    - {source: stand_ins/hidden.py.txt, as: lifemark_reference.py}
    - {source: stand_ins/hidden.py.txt, as: lifemark_fixtures.py}
  crash: '(?ms)^Traceback \(most recent.*^(?P<message>[\w.]+(?::[^\n]*)?)$|^Fatal Python error'
  syntax_error: '(?m)^(?:Syntax|Indentation|Tab)Error'
  out_of_memory: '(?m)^[\w.]*MemoryError'
  missing_library: "No module named '_?(\\w+)"
  libraries: [numpy, scipy, pandas, matplotlib, sympy, numba, pygame, PIL, tkinter, curses, colorama,
    termcolor, rich, tabulate, prettytable, tqdm, more_itertools, sortedcontainers, pyfiglet, keyboard]
  install_library: "Install it for the students' Python, or choose another Python with --python."

c:
  title: C
  extensions: [.c]
  headers: [.h]
  comments: &c_comments '//.*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|''(?:\\.|[^''\\\n])'''
  entry: &c_main '\bmain\s*\('
  includes: &c_includes '#\s*include\s*"(?:[^"\n]*/)?{name}"'
  build:
    - [gcc, -g, -w, -fcommon, -idirafter, _lifemark, -o, "{program}", "{main}", "{attempt}", "{unbuffered}",
        _lifemark/crash.c, _lifemark/keyboard.c, -lm, -pthread]
  unbuffered: [_lifemark/unbuffered.c]
  stand_ins: &c_stand_ins
    - {source: stand_ins/conio.h, as: _lifemark/conio.h, when: 'conio\.h'}
    - {source: stand_ins/conio.h, as: _lifemark/Conio.h, when: 'Conio\.h'}
    - {source: stand_ins/conio.h, as: _lifemark/CONIO.H, when: 'CONIO\.H'}
    - {source: stand_ins/windows.h, as: _lifemark/WINDOWS.H, when: 'WINDOWS\.H'}
    - {source: stand_ins/windows.h, as: _lifemark/windows.h, when: '[<"]windows\.h'}
    - {source: stand_ins/windows.h, as: _lifemark/Windows.h, when: '[<"]Windows\.h'}
    - {source: stand_ins/stdafx.h, as: _lifemark/stdafx.h, when: '"stdafx\.h'}
    - {source: stand_ins/stdafx.h, as: _lifemark/pch.h, when: '"pch\.h'}
    - {source: stand_ins/visual.h, as: _lifemark/visual.h}
    - {source: stand_ins/cls.sh, as: _lifemark/cls, when: '"cls\b'}
    - {source: stand_ins/nothing.sh, as: _lifemark/pause, when: '"pause\b'}
    - {source: stand_ins/crash.c, as: _lifemark/crash.c}
    - {source: stand_ins/keyboard.c, as: _lifemark/keyboard.c}
    - {source: stand_ins/unbuffered.c, as: _lifemark/unbuffered.c}
  attempts:
    - ["{others}"]
    - [-std=gnu89, "{others}"]
    - [-DLIFEMARK_OWN_SCREEN, -include, _lifemark/visual.h, "{others}"]
    - []
  trial: {trial.c: "#include <stdio.h>\nint main(void) { return 0; }"}
  run: ["{program}"]
  missing_library: &c_missing '([\w/]+\.h(?:pp)?): No such file'
  libraries: &c_libraries [curses.h, ncurses.h, SDL.h, SDL2/SDL.h, raylib.h]
  install: gcc

cpp:
  title: C++
  extensions: [.cpp, .cc, .cxx, .c++, .cp]
  borrows: [.c]
  claims: '#\s*include\s*<(?:[a-z_]+|bits/stdc\+\+\.h)>|\w::\w|\busing\s+namespace\b'
  headers: [.h, .hpp, .hh, .hxx]
  comments: *c_comments
  entry: *c_main
  includes: *c_includes
  build:
    - [g++, -g1, -w, -idirafter, _lifemark, -o, "{program}", -x, c++, "{main}", "{attempt}", "{unbuffered}",
        _lifemark/crash.c, _lifemark/keyboard.c, -pthread]
  unbuffered: [_lifemark/unbuffered.c]
  stand_ins: *c_stand_ins
  attempts:
    - [-std=gnu++17, "{others}", -x, c, "{borrowed}"]
    - [-std=gnu++2b, -fpermissive, -DLIFEMARK_OWN_SCREEN, -include, _lifemark/visual.h, "{others}"]
    - [-std=gnu++11, -fpermissive]
  trial: {trial.cpp: "#include <cstdio>\nint main() {}"}
  run: ["{program}"]
  crash: "terminate called after throwing an instance of (?P<message>.*(?:\n.*what.*)?)"
  out_of_memory: std::bad_alloc
  missing_library: *c_missing
  libraries: *c_libraries
  install: g++

java:
  title: Java
  extensions: [.java]
  comments: *c_comments
  entry: '\bvoid\s+main\s*\('
  file_name: '\bpublic\s+(?:(?:final|abstract)\s+)*(?:class|enum|record|interface)\s+(\w+)'
  utf8: true
  build:
    - [javac, -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx512m,
        -encoding, UTF-8, -nowarn, -proc:none, -d, _classes, "{attempt}", "{main}"]
  attempts: [["{others}"], [-sourcepath, "{folder}"]]
  trial: {Trial.java: "class Trial { public static void main(String[] words) {} }"}
  run: [java, -XX:+UseSerialGC, -XX:TieredStopAtLevel=1, -XX:-UsePerfData, -Xshare:auto, "-Xmx{heap_mb}m",
    -Dfile.encoding=UTF-8, -Dstdout.encoding=UTF-8, -cp, _classes, "{class}"]
  crash: 'Exception in thread "[^"]*" (?P<message>.*)|Error: (?:Main method|Could not find or load)'
  out_of_memory: java\.lang\.OutOfMemoryError
  install: default-jdk-headless

csharp:
  title: "C#"
  extensions: [.cs]
  comments: *c_comments
  entry: '\bMain\s*\('
  utf8: true
  rewrites:  # what today's project templates give, in words that Mono's compiler knows
    '(?m)^namespace\s+[\w.]+\s*;': ""
    '\A(?!\s*#)': "using System; using System.Collections.Generic; using System.IO; using System.Linq; using System.Threading; "
    '\bstring\?(?=\s)': string
    '(?<=ReadLine\(\))!(?!=)': ""
  too_new: '\A(?![\s\S]*\bMain\s*\()|\bswitch\s*\{|\bnew\s*\(\)|\[\w*\.\.[^\]]*\]|\bis\s+not\b'
  build: [[mcs, -debug, -warn:0, -unsafe, "-out:{program}", "{main}", "{attempt}"]]
  attempts: [["{others}"], []]
  trial: {trial.cs: "class Trial { static void Main() {} }"}
  run: [mono, --debug, "{program}"]
  crash: 'Unhandled Exception:\s*(?P<message>.*)'
  out_of_memory: OutOfMemoryException
  install: mono-mcs mono-runtime

pascal:
  title: Pascal
  extensions: [.pas, .pp, .p, .lpr, .dpr]
  headers: [.inc]
  comments: '//.*|\{[^}]*\}?|\(\*[\s\S]*?(?:\*\)|\Z)|''[^''\n]*'''
  entry: '(?i)\A(?!\s*unit\b)'
  file_name: '(?i)\A\s*unit\s+(\w+)'
  build: [[fpc, -l-, -v0, -ve, -gl, -Fu_lifemark, -FE., "{attempt}", "{unbuffered}", "-o{program}", "{main}"]]
  unbuffered: [-Faunbuffered]
  attempts: [[], [-Mobjfpc, -Sh], [-Mtp], [-Mdelphi]]
  trial: {trial.pas: "begin end."}
  run: ["{program}"]
  stand_ins:
    - {source: stand_ins/unbuffered.pas, as: _lifemark/unbuffered.pas}
    - {source: stand_ins/crt.pas, as: _lifemark/crt.pas, when: '(?i)\bcrt\b'}
  crash: '(?P<message>Runtime error \d+)|An unhandled exception occurred'
  out_of_memory: Runtime error 203|EOutOfMemory
  install: fp-compiler

javascript:
  title: JavaScript
  extensions: [.js, .mjs, .cjs]
  comments: *c_comments
  imports: '(?:require\s*\(|from|import)\s*[''"]\.[^''"\n]*/{stem}(?:\.[cm]?js)?[''"]'
  utf8: true
  trial: {trial.js: "0"}
  run: [node, "{main}"]
  stand_ins:
    - {source: stand_ins/module.json, as: package.json, when: '(?m)^import\s.*[''"]'}
  crash: '(?m)^(?P<message>\w*Error\b.*)\n\s+at |^Node\.js v\d'
  syntax_error: '(?m)^SyntaxError.*\n\s+at .*(?:wrapSafe|[cC]ompile|ModuleLoader|moduleStrategy)'
  out_of_memory: heap out of memory
  missing_library: "Cannot find (?:module|package) '([\\w-]+)'"
  libraries: [prompt-sync, readline-sync, chalk, lodash, inquirer, prompts, colors]
  install_library: "Install it for Node, and mark again."
  install: nodejs
