// Walks back only until the cost is 0, and so drops free first rolls.
#include "../search.h"

struct Wrong : Solver {
  int before(const Node &node) override { return node.cost == 0 ? NONE : node.parent; }
};

int main() { return Wrong().run(); }
