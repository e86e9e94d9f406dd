// Finds the right cost, then walks back to any neighbour with the cost that is left, whatever its turn.
#include "../search.h"

struct Wrong : Solver {
  int before(const Node &node) override {
    if (node.parent == NONE) return NONE;
    for (int state = 0; state < STATES; state++) {
      const Node &other = nodes[state];
      int files = other.file - node.file, ranks = other.rank - node.rank;
      bool earlierNeighbour = other.seen && other.rolls < node.rolls && files * files + ranks * ranks == 1;
      if (earlierNeighbour && other.cost + price(node) == node.cost) return state;
    }
    return NONE;
  }
};

int main() { return Wrong().run(); }
