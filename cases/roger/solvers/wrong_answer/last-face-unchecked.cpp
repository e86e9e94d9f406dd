// Compares five of the target's faces, thinking that they fix the sixth.
#include "../search.h"

struct Wrong : Solver {
  bool isGoal(const Node &node) override { return node.at.cell() == target.cell() && fits(node.at, target, 5); }
};

int main() { return Wrong().run(); }
