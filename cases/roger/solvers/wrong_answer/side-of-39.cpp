// Counts from 1 in arrays of 40, and so loses the last row and column of the largest boards.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &from, const Position &to) override {
    return Solver::mayEnter(from, to) && to.column < 40 && to.row < 40;
  }
};

int main() { return Wrong().run(); }
