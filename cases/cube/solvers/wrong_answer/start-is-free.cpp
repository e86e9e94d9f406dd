// Does not pay for the first position.
#include "../search.h"

struct Wrong : Solver {
  void print(int goal) override {
    nodes[goal].cost -= numbers[BOTTOM];
    Solver::print(goal);
  }
};

int main() { return Wrong().run(); }
