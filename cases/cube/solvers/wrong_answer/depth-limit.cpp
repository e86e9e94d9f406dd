// Gives up on routes of more than 30 rolls, which is over twice the greatest distance on the board.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &to) override { return Solver::mayEnter(to) && to.rolls <= 30; }
};

int main() { return Wrong().run(); }
