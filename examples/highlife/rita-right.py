ROWS, COLUMNS = 9, 14


def neighbours(live, row, column):
    around = [(row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return sum((r % ROWS, c % COLUMNS) in live for r, c in around)


def step(live):
    cells = [(row, column) for row in range(ROWS) for column in range(COLUMNS)]
    return {cell for cell in cells if neighbours(live, *cell) in ((2, 3) if cell in live else (3, 6))}


def show(live):
    for row in range(ROWS):
        print("".join("0" if (row, column) in live else "." for column in range(COLUMNS)))


first = {(row + 2, column + 4) for row in range(5) for column, cell in enumerate(input()) if cell == "0"}
live = first
show(live)
while (line := input()) != "-1":
    if line[:1] in ("#", "+") and line[1:].isdigit():
        if line[0] == "#":
            live = first
        for _ in range(int(line[1:])):
            live = step(live)
        show(live)
