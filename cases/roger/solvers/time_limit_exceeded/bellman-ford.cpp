// Sweeps over every state until nothing changes, which takes hundreds of sweeps on a winding route.
#include "../search.h"

struct Wrong : Solver {
  int search() override {
    for (bool changed = true; changed;) {
      changed = false;
      for (int state = 0; state < (rows + 1) * WIDTH * TURNS; state++) changed |= relax(state);
    }
    int goal = NONE;
    for (int state = target.cell() * TURNS; state < (target.cell() + 1) * TURNS; state++)
      if (nodes[state].round == round && isGoal(nodes[state]) && (goal == NONE || nodes[state].cost < nodes[goal].cost))
        goal = state;
    return goal;
  }

  bool relax(int state) {
    bool changed = false;
    Node next;
    for (int roll = 0; roll < 4 && nodes[state].round == round; roll++) {
      if (!step(state, roll, next)) continue;
      Node &known = nodes[stateOf(next.at)];
      if (known.round == round && known.cost <= next.cost) continue;
      known = next;
      changed = true;
    }
    return changed;
  }
};

int main() { return Wrong().run(); }
