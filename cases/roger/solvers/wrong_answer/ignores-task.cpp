// Rolls in all four directions in task 1 too.
#include "../search.h"

struct Wrong : Solver {
  bool mayRoll(int) override { return true; }
};

int main() { return Wrong().run(); }
