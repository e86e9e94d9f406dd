// Loops with while (next_permutation(...)), which never tries the die 1 2 3 4 5 6.
#include "../search.h"

struct Wrong : Solver {
  bool mayStart(const Position &at) override { return fits(at, start) && !fits(at, {0, 0, {1, 2, 3, 4, 5, 6}}); }
};

int main() { return Wrong().run(); }
