// A correct solver whose every decision can be overridden. Each wrong solver changes one of them.
#pragma once
#include <assert.h>
#include <stdio.h>

// In the order of the input.
enum Face { NEAR, FAR, TOP, RIGHT, BOTTOM, LEFT };
const int STATES = 10 * 10 * 36, NONE = -1;

struct Node {
  int file, rank;
  int face[6];  // which of the input's faces lies on each side
  int cost, rolls, parent;
  bool seen;
  int square() const { return rank * 10 + file; }
};

static Node nodes[STATES];

struct Solver {
  Node start = {0, 0, {NEAR, FAR, TOP, RIGHT, BOTTOM, LEFT}, 0, 0, NONE, true}, end = start;
  int numbers[6], waiting[STATES], waitingCount = 0;

  virtual void afterReading() {}
  virtual bool mayEnter(const Node &to) { return to.file >= 1 && to.file <= 8 && to.rank >= 1 && to.rank <= 8; }
  virtual int price(const Node &at) { return numbers[at.face[BOTTOM]]; }
  virtual int stateOf(const Node &at) { return at.square() * 36 + at.face[BOTTOM] * 6 + at.face[NEAR]; }
  virtual int priority(const Node &node) { return node.cost; }
  virtual void meetAgain(Node &, const Node &) {}
  virtual int before(const Node &node) { return node.parent; }

  virtual void print(int goal) {
    int route[STATES], length = 0;
    for (int state = goal; state != NONE; state = before(nodes[state])) {
      assert(length < STATES);
      route[length++] = state;
    }
    printf("%d", nodes[goal].cost);
    while (length-- > 0) printf(" %c%d", 'a' + nodes[route[length]].file - 1, nodes[route[length]].rank);
    puts("");
  }

  // The first roll into a state is the best, as all cost the same.
  int run() {
    readSquare(start);
    readSquare(end);
    for (int &number : numbers) scanf("%d", &number);
    afterReading();
    start.cost = price(start);
    reach(start);
    while (waitingCount > 0) {
      int state = takeBest();
      if (nodes[state].square() == end.square()) {
        print(state);
        break;
      }
      for (int roll = 0; roll < 4; roll++) {
        Node next = rolled(state, roll);
        if (mayEnter(next)) reach(next);
      }
    }
    return 0;
  }

  // Toward rank 8, file h, rank 1 and file a.
  Node rolled(int state, int roll) {
    static const int source[4][6] = {{BOTTOM, TOP, NEAR, RIGHT, FAR, LEFT},
                                     {NEAR, FAR, LEFT, TOP, RIGHT, BOTTOM},
                                     {TOP, BOTTOM, FAR, RIGHT, NEAR, LEFT},
                                     {NEAR, FAR, RIGHT, BOTTOM, LEFT, TOP}};
    Node next = nodes[state];
    next.file += (roll == 1) - (roll == 3);
    next.rank += (roll == 0) - (roll == 2);
    for (int side = 0; side < 6; side++) next.face[side] = nodes[state].face[source[roll][side]];
    next.cost += price(next);
    next.rolls++;
    next.parent = state;
    return next;
  }

  void reach(const Node &node) {
    int state = stateOf(node);
    if (nodes[state].seen) return meetAgain(nodes[state], node);
    nodes[state] = node;
    waiting[waitingCount++] = state;
  }

  int takeBest() {
    int best = 0;
    for (int at = 1; at < waitingCount; at++)
      if (priority(nodes[waiting[at]]) < priority(nodes[waiting[best]])) best = at;
    int state = waiting[best];
    waiting[best] = waiting[--waitingCount];
    return state;
  }

  static void readSquare(Node &node) {
    char file;
    scanf(" %c%d", &file, &node.rank);
    node.file = file - 'a' + 1;
  }
};
