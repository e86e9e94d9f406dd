// Finds the route with the fewest rolls, not the least cost.
#include "../search.h"

struct Wrong : Solver {
  int priority(const Node &node) override { return node.rolls; }
};

int main() { return Wrong().run(); }
