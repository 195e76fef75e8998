/* Written on Windows. */
#include <stdio.h>
#include <conio.h>
#include <Windows.h>

char first[13][13], board[13][13], old[13][13];

void gotoxy(int x, int y)
{
    COORD at = {x, y};
    SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), at);
}

void show(void)
{
    system("cls");
    Sleep(500);
    for (int r = 1; r <= 11; r++) {
        gotoxy(4, r);
        for (int c = 1; c <= 11; c++) putchar(board[r][c] ? '0' : '.');
    }
    puts("");
}

void step(void)
{
    memcpy(old, board, sizeof old);
    for (int r = 1; r <= 11; r++)
        for (int c = 1; c <= 11; c++) {
            int n = -old[r][c];
            for (int k = 0; k < 9; k++) n += old[r - 1 + k / 3][c - 1 + k % 3];
            board[r][c] = n == 3 || (n == 2 && old[r][c]);
        }
}

int main(void)
{
    char line[80], sign;
    int n;
    for (int r = 0; r < 5; r++) {
        fgets(line, sizeof line, stdin);
        for (int c = 0; c < 5; c++) first[r + 4][c + 4] = line[c] == '0';
    }
    memcpy(board, first, sizeof board);
    show();
    while (fgets(line, sizeof line, stdin) && strcmp(line, "-1\n")) {
        if (sscanf(line, "%c%d", &sign, &n) != 2 || !strchr("#+", sign)) continue;
        if (sign == '#') memcpy(board, first, sizeof board);
        while (n-- > 0) step();
        show();
    }
    system("pause");
    getch();
    return 0;
}
