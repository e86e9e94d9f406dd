// Takes 10,000 for infinity.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &to) override { return Solver::mayEnter(to) && to.cost < 10000; }
};

int main() { return Wrong().run(); }
