// A* that counts 1 for each roll still to go, which is too much when cells are 0.
#include "../search.h"

struct Wrong : Solver {
  int priority(const Node &node) override {
    return node.cost + abs(node.at.column - target.column) + abs(node.at.row - target.row);
  }
};

int main() { return Wrong().run(); }
