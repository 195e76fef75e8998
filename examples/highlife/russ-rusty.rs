use std::io::{stdin, BufRead};

const ROWS: usize = 9;
const COLUMNS: usize = 14;
type Board = [[bool; COLUMNS]; ROWS];

fn step(board: &Board) -> Board {
    let mut next = *board;
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            let around = (0..9)
                .filter(|&k| k != 4)
                .filter(|k| board[(row + ROWS - 1 + k / 3) % ROWS][(column + COLUMNS - 1 + k % 3) % COLUMNS])
                .count();
            next[row][column] = matches!((board[row][column], around), (_, 3) | (true, 2) | (false, 6));
        }
    }
    next
}

fn show(board: &Board) {
    for row in board {
        println!("{}", row.iter().map(|&on| if on { '0' } else { '.' }).collect::<String>());
    }
}

fn main() {
    let mut lines = stdin().lock().lines().map(Result::unwrap);
    let mut first = [[false; COLUMNS]; ROWS];
    for (row, line) in lines.by_ref().take(5).enumerate() {
        for (column, cell) in line.chars().enumerate() {
            first[row + 2][column + 4] = cell == '0';
        }
    }
    let mut board = first;
    show(&board);
    for line in lines.take_while(|line| line != "-1") {
        if let Some(Ok(steps)) = line.strip_prefix(['#', '+']).map(str::parse::<u32>) {
            if line.starts_with('#') {
                board = first;
            }
            for _ in 0..steps {
                board = step(&board);
            }
            show(&board);
        }
    }
}
