// Thinks that the near face looks toward rank 8.
#include "../search.h"

struct Wrong : Solver {
  void afterReading() override {
    start.face[NEAR] = FAR;
    start.face[FAR] = NEAR;
  }
};

int main() { return Wrong().run(); }
