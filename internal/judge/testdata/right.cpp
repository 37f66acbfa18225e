// A plain, right solution to 12100, for timing a check.
#include <algorithm>
#include <iostream>
#include <vector>
using Table = std::vector<std::vector<int>>;
int n;

int best(Table t, int left) {
  int top = 0;
  for (auto& row : t) top = std::max(top, *std::max_element(row.begin(), row.end()));
  for (int turn = 0; turn < 4 && left > 0; turn++) {
    Table moved(n, std::vector<int>(n)), turned = moved;
    for (int r = 0; r < n; r++)
      for (int c = 0, to = 0; c < n; c++) {
        int tile = turned[c][n - 1 - r] = t[r][c];
        if (tile == 0) continue;
        if (moved[r][to] == tile) moved[r][to++] *= 2;
        else moved[r][moved[r][to] ? ++to : to] = tile;
      }
    top = std::max(top, best(moved, left - 1));
    t = turned;
  }
  return top;
}

int main() {
  std::cin >> n;
  Table t(n, std::vector<int>(n));
  for (auto& row : t)
    for (int& tile : row) std::cin >> tile;
  std::cout << best(t, 5) << '\n';
}
