// Lets the cube roll one rank past the far edge.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &to) override { return to.file >= 1 && to.file <= 8 && to.rank >= 1 && to.rank <= 9; }
};

int main() { return Wrong().run(); }
