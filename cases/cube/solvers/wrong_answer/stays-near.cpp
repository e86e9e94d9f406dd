// Searches only the rectangle between the two squares, and one square round it.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &to) override {
    return Solver::mayEnter(to) && isNear(to.file, start.file, end.file) && isNear(to.rank, start.rank, end.rank);
  }

  static bool isNear(int line, int a, int b) { return (line >= a - 1 || line >= b - 1) && (line <= a + 1 || line <= b + 1); }
};

int main() { return Wrong().run(); }
