// Has room for 2,000 positions, since the board has only 1,600 cells.
#include "../search.h"

struct Wrong : Solver {
  void print() override {
    assert(length <= 2000);
    Solver::print();
  }
};

int main() { return Wrong().run(); }
