// Tries only dice whose opposite faces add to 7.
#include "../search.h"

struct Wrong : Solver {
  bool mayStart(const Position &at) override {
    return fits(at, start) && at.face[TOP] + at.face[BOTTOM] == 7 && at.face[FRONT] + at.face[BACK] == 7;
  }
};

int main() { return Wrong().run(); }
