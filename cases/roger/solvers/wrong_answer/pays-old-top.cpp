// Pays for the face that was on top before the roll.
#include "../search.h"

struct Wrong : Solver {
  int price(const Position &from, const Position &to) override { return board[to.cell()] * from.face[TOP]; }
};

int main() { return Wrong().run(); }
