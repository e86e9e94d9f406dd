// Makes the start cell free for good, not just at the start.
#include "../search.h"

struct Wrong : Solver {
  void afterReading() override { board[start.cell()] = 0; }
};

int main() { return Wrong().run(); }
