// Takes a million for infinity.
#include "../search.h"

struct Wrong : Solver {
  bool mayEnter(const Node &from, const Position &to) override {
    return Solver::mayEnter(from, to) && from.cost + price(from.at, to) < 1000000;
  }
};

int main() { return Wrong().run(); }
