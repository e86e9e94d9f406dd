// Dijkstra's search over (cell, die), started from every die that fits the start at once.
#include <algorithm>
#include <array>
#include <cstdio>
#include <queue>
#include <vector>

using Die = std::array<int, 6>;  // top, bottom, front, back, left, right

const int DICE = 720, WIDTH = 42, UNSEEN = -2, NONE = -1;
// Forward, right, backward, left: task 1 allows the first two.
const int STEP[4] = {WIDTH, 1, -WIDTH, -1};
const int FROM[4][6] = {{3, 2, 0, 1, 4, 5}, {4, 5, 2, 3, 1, 0}, {2, 3, 1, 0, 4, 5}, {5, 4, 2, 3, 0, 1}};

struct End {
  int cell;
  Die faces;

  void read() {
    int column, row;
    scanf("%d %d", &column, &row);
    cell = row * WIDTH + column;
    for (int &face : faces) scanf("%d", &face);
  }

  bool fits(const Die &die) const {
    for (int face = 0; face < 6; face++)
      if (faces[face] != 0 && faces[face] != die[face]) return false;
    return true;
  }
};

int main() {
  int task, columns, rows;
  scanf("%d %d %d", &task, &columns, &rows);
  std::vector<int> board(WIDTH * WIDTH, -1);
  for (int row = 1; row <= rows; row++)
    for (int column = 1; column <= columns; column++) scanf("%d", &board[row * WIDTH + column]);
  End start, target;
  start.read();
  target.read();

  std::vector<Die> dice;
  Die next = {1, 2, 3, 4, 5, 6};
  do dice.push_back(next);
  while (std::next_permutation(next.begin(), next.end()));
  int rolled[DICE][4];
  for (int die = 0; die < DICE; die++)
    for (int roll = 0; roll < 4; roll++) {
      for (int face = 0; face < 6; face++) next[face] = dice[die][FROM[roll][face]];
      rolled[die][roll] = std::lower_bound(dice.begin(), dice.end(), next) - dice.begin();
    }

  // Every roll into a state costs the same, so the first roll to reach it is the best.
  std::vector<int> parent(board.size() * DICE, UNSEEN);
  std::priority_queue<std::pair<int, int>> queue;  // minus the cost, and the state
  for (int die = 0; die < DICE; die++)
    if (start.fits(dice[die])) {
      parent[start.cell * DICE + die] = NONE;
      queue.push({0, start.cell * DICE + die});
    }

  while (!queue.empty()) {
    int cost = -queue.top().first, state = queue.top().second;
    queue.pop();
    if (state / DICE == target.cell && target.fits(dice[state % DICE])) {
      std::vector<int> route;
      for (; state != NONE; state = parent[state]) route.push_back(state);
      printf("%d\n", cost);
      int paid = 0;
      for (auto at = route.rbegin(); at != route.rend(); ++at) {
        int cell = *at / DICE;
        const Die &die = dice[*at % DICE];
        if (at != route.rbegin()) paid += board[cell] * die[0];
        printf("%d %d %d", paid, cell % WIDTH, cell / WIDTH);
        for (int face : die) printf(" %d", face);
        puts("");
      }
      return 0;
    }
    for (int roll = 0; roll < 2 * task; roll++) {
      int cell = state / DICE + STEP[roll], die = rolled[state % DICE][roll];
      if (board[cell] < 0 || parent[cell * DICE + die] != UNSEEN) continue;
      parent[cell * DICE + die] = state;
      queue.push({-(cost + board[cell] * dice[die][0]), cell * DICE + die});
    }
  }
  puts("-1");
}
