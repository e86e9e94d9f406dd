// Names a state by the numbers on two faces, which confuses turns when numbers repeat.
#include "../search.h"

struct Wrong : Solver {
  int stateOf(const Node &at) override {
    return at.square() * 36 + firstWithNumberOf(at.face[BOTTOM]) * 6 + firstWithNumberOf(at.face[NEAR]);
  }

  int firstWithNumberOf(int face) {
    int first = 0;
    while (numbers[first] != numbers[face]) first++;
    return first;
  }
};

int main() { return Wrong().run(); }
