// Names a state by its top and front numbers, which is enough for one die but not for all at once.
#include "../search.h"

struct Wrong : Solver {
  int stateOf(const Position &at) override { return at.cell() * 49 + at.face[TOP] * 7 + at.face[FRONT]; }
  int roundOf(int) override { return 1; }
};

int main() { return Wrong().run(); }
