namespace Life;

class Program
{
    const int Size = 11;

    static bool[,] Step(bool[,] board)
    {
        var next = new bool[Size, Size];
        for (int row = 0; row < Size; row++)
            for (int column = 0; column < Size; column++)
            {
                int around = 0;
                for (int r = Math.Max(row - 1, 0); r <= Math.Min(row + 1, Size - 1); r++)
                    for (int c = Math.Max(column - 1, 0); c <= Math.Min(column + 1, Size - 1); c++)
                        if (board[r, c] && (r != row || c != column)) around++;
                next[row, column] = around == 3 || (around == 2 && board[row, column]);
            }
        return next;
    }

    static void Show(bool[,] board)
    {
        Console.Clear();
        Console.ForegroundColor = ConsoleColor.Green;
        for (int row = 0; row < Size; row++)
            Console.WriteLine(string.Concat(Enumerable.Range(0, Size).Select(c => board[row, c] ? "■ " : "· ")));
        Console.ResetColor();
    }

    static void Main(string[] args)
    {
        var first = new bool[Size, Size];
        for (int row = 0; row < 5; row++)
        {
            string line = Console.ReadLine()!;
            for (int column = 0; column < 5; column++) first[row + 3, column + 3] = line[column] == '0';
        }
        var board = first;
        Show(board);
        string? command;
        while ((command = Console.ReadLine()) != "-1")
        {
            if (command.Length < 2 || !"#+".Contains(command[0]) || !int.TryParse(command.Substring(1), out int n))
                continue;
            if (command[0] == '#') board = first;
            for (int i = 0; i < n; i++) board = Step(board);
            Show(board);
        }
        Console.WriteLine("Press any key to close.");
        Console.ReadKey();
    }
}
