// A plain solution to SWEA 6109, for BenchmarkMove to time `tilemax move` against.
#include <cstdio>

int main() {
    int count = 0, side, tiles[32][32];
    char word[8];
    if (std::scanf("%d", &count) != 1) return 2;
    for (int number = 1; number <= count; number++) {
        if (std::scanf("%d %7s", &side, word) != 2 || side < 1 || side > 32) return 2;
        for (int r = 0; r < side; r++)
            for (int c = 0; c < side; c++)
                if (std::scanf("%d", &tiles[r][c]) != 1) return 2;

        // The cell of a line that is some steps from the wall.
        auto cell = [&](int line, int step) -> int& {
            if (word[0] == 'd' || word[0] == 'r') step = side - 1 - step;
            return word[0] == 'u' || word[0] == 'd' ? tiles[step][line] : tiles[line][step];
        };
        for (int line = 0; line < side; line++) {
            for (int step = 0, out = 0, open = 0; step < side; step++) {
                int tile = cell(line, step);
                if (tile == 0) continue;
                cell(line, step) = 0;
                if (tile == open) {
                    cell(line, out - 1) = 2 * tile;
                    open = 0;
                } else {
                    cell(line, out++) = open = tile;
                }
            }
        }

        std::printf("#%d\n", number);
        for (int r = 0; r < side; r++)
            for (int c = 0; c < side; c++) std::printf("%d%c", tiles[r][c], c + 1 < side ? ' ' : '\n');
    }
}
