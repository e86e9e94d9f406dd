// Never rolls on from the target cell, even when the faces there are wrong.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &from, const Position &to) override {
    return Solver::mayEnter(from, to) && (from.rolls == 0 || from.at.cell() != target.cell());
  }
};

int main() { return Wrong().run(); }
