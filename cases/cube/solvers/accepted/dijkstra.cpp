// Dijkstra's search over (square, turn). Faces are told apart by their place in the input, not their number.
#include <cstdio>
#include <queue>
#include <vector>

enum Face { NEAR, FAR, TOP, RIGHT, BOTTOM, LEFT };
// Toward rank 8, file h, rank 1 and file a.
const int FILE_STEP[4] = {0, 1, 0, -1}, RANK_STEP[4] = {1, 0, -1, 0};
const int FROM[4][6] = {{BOTTOM, TOP, NEAR, RIGHT, FAR, LEFT},
                        {NEAR, FAR, LEFT, TOP, RIGHT, BOTTOM},
                        {TOP, BOTTOM, FAR, RIGHT, NEAR, LEFT},
                        {NEAR, FAR, RIGHT, BOTTOM, LEFT, TOP}};

struct Node {
  int file, rank, face[6], parent;
};

std::vector<Node> nodes;
bool seen[8][8][6][6];

void printRoute(int index) {
  if (index < 0) return;
  printRoute(nodes[index].parent);
  printf(" %c%c", 'a' + nodes[index].file, '1' + nodes[index].rank);
}

int main() {
  char start[3], end[3];
  int numbers[6];
  scanf("%2s %2s", start, end);
  for (int &number : numbers) scanf("%d", &number);

  // Every roll into a state costs the same, so the first roll to reach it is the best.
  std::priority_queue<std::pair<int, int>> queue;  // minus the cost, and the node
  auto reach = [&](const Node &node, int costBefore) {
    bool &known = seen[node.file][node.rank][node.face[BOTTOM]][node.face[NEAR]];
    if (known) return;
    known = true;
    queue.push({-(costBefore + numbers[node.face[BOTTOM]]), (int)nodes.size()});
    nodes.push_back(node);
  };
  reach({start[0] - 'a', start[1] - '1', {NEAR, FAR, TOP, RIGHT, BOTTOM, LEFT}, -1}, 0);

  for (;;) {
    int cost = -queue.top().first, index = queue.top().second;
    queue.pop();
    Node node = nodes[index];
    if (node.file == end[0] - 'a' && node.rank == end[1] - '1') {
      printf("%d", cost);
      printRoute(index);
      puts("");
      return 0;
    }
    for (int roll = 0; roll < 4; roll++) {
      Node next = {node.file + FILE_STEP[roll], node.rank + RANK_STEP[roll], {}, index};
      for (int side = 0; side < 6; side++) next.face[side] = node.face[FROM[roll][side]];
      if (next.file >= 0 && next.file < 8 && next.rank >= 0 && next.rank < 8) reach(next, cost);
    }
  }
}
