// Never rolls back onto the start cell.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &from, const Position &to) override {
    return Solver::mayEnter(from, to) && (to.cell() != start.cell() || to.cell() == target.cell());
  }
};

int main() { return Wrong().run(); }
