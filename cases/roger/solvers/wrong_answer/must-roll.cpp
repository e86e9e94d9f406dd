// Looks for the goal only after a roll, so it misses a die that is there from the start.
#include "../search.h"

struct Wrong : Solver {
  bool isGoal(const Node &node) override { return node.rolls > 0 && Solver::isGoal(node); }
};

int main() { return Wrong().run(); }
