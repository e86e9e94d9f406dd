// Takes cells of 0 for blocked.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &, const Position &to) override { return board[to.cell()] > 0; }
};

int main() { return Wrong().run(); }
