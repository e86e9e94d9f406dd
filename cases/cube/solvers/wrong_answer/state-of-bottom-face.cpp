// Names a state by its bottom face alone.
#include "../search.h"

struct Wrong : Solver {
  int stateOf(const Node &at) override { return at.square() * 6 + at.face[BOTTOM]; }
};

int main() { return Wrong().run(); }
