// Takes mirror images for one die, so a free left face is always below a free right face.
#include "../search.h"

struct Wrong : Solver {
  bool mayStart(const Position &at) override {
    bool bothFree = start.face[LEFT] == 0 && start.face[RIGHT] == 0;
    return fits(at, start) && !(bothFree && at.face[LEFT] > at.face[RIGHT]);
  }
};

int main() { return Wrong().run(); }
