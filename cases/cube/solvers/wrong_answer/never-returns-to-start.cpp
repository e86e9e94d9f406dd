// Never rolls back onto the start square.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &to) override { return Solver::mayEnter(to) && to.square() != start.square(); }
};

int main() { return Wrong().run(); }
