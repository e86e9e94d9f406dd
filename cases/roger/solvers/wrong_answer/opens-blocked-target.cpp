// Never checks whether the target cell is blocked.
#include "../search.h"

struct Wrong : Solver {
  void afterReading() override {
    if (board[target.cell()] < 0) board[target.cell()] = 0;
  }
};

int main() { return Wrong().run(); }
