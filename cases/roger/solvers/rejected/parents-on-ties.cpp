// Takes a new parent on an equal cost too, which makes a cycle of parents on cells of 0.
#include "../search.h"

struct Wrong : Solver {
  void meetAgain(Node &known, const Node &other) override {
    if (known.parent != NONE && other.cost <= known.cost) known.parent = other.parent;
  }
};

int main() { return Wrong().run(); }
