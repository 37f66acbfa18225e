import java.util.Scanner;

// A plain, right solution to 12100, for timing a check.
public class Right {
  static int n;

  static int best(int[][] t, int left) {
    int top = 0;
    for (int[] row : t) for (int tile : row) top = Math.max(top, tile);
    for (int turn = 0; turn < 4 && left > 0; turn++) {
      int[][] moved = new int[n][n], turned = new int[n][n];
      for (int r = 0; r < n; r++)
        for (int c = 0, to = 0; c < n; c++) {
          int tile = turned[c][n - 1 - r] = t[r][c];
          if (tile == 0) continue;
          if (moved[r][to] == tile) moved[r][to++] *= 2;
          else moved[r][moved[r][to] != 0 ? ++to : to] = tile;
        }
      top = Math.max(top, best(moved, left - 1));
      t = turned;
    }
    return top;
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    n = in.nextInt();
    int[][] t = new int[n][n];
    for (int[] row : t) for (int c = 0; c < n; c++) row[c] = in.nextInt();
    System.out.println(best(t, 5));
  }
}
