// Keeps cells in signed bytes, so 128 and above look blocked.
#include "../search.h"

struct Wrong : Solver {
  void afterReading() override {
    for (int &value : board)
      if (value > 127) value -= 256;
  }
};

int main() { return Wrong().run(); }
