// A correct solver whose every decision can be overridden. Each wrong solver changes one of them.
// The 720 arrangements are 30 dice in 24 turns each, and each die is searched in a round of its own.
// It uses only C headers, since dozens of solvers include it and all are built in the tests.
#pragma once
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum Face { TOP, BOTTOM, FRONT, BACK, LEFT, RIGHT };
enum Roll { GO_FORWARD, GO_RIGHT, GO_BACKWARD, GO_LEFT };
const int WIDTH = 42, DICE = 720, TURNS = 24, STATES = 1 << 17, NONE = -1;

struct Position {
  short column, row, face[6];
  int cell() const { return row * WIDTH + column; }
};

struct Node {
  Position at;
  int cost, rolls, parent;
  int round;  // in which it was reached
};

static Node nodes[STATES], route[STATES];  // the route runs from its end to its start

struct Heap {
  long long *items = (long long *)malloc(sizeof(long long) * STATES);
  int size = 0;

  void push(int priority, int state) {
    long long item = (long long)priority * STATES + state;
    int at = size++;
    for (; at > 0 && items[(at - 1) / 2] > item; at = (at - 1) / 2) items[at] = items[(at - 1) / 2];
    items[at] = item;
  }

  int pop() {
    long long least = items[0], item = items[--size];
    int at = 0;
    for (int child; (child = 2 * at + 1) < size; at = child) {
      child += child + 1 < size && items[child + 1] < items[child];
      if (items[child] >= item) break;
      items[at] = items[child];
    }
    items[at] = item;
    return least % STATES;
  }
};

struct Solver {
  int task, columns, rows, board[WIDTH * WIDTH];
  Position start, target, dice[DICE];
  int diceCount = 0, round = 0, length = 0;
  Heap heap;

  virtual void afterReading() {}
  virtual bool mayStart(const Position &at) { return fits(at, start); }
  virtual bool mayRoll(int roll) { return task == 2 || roll == GO_FORWARD || roll == GO_RIGHT; }
  virtual bool mayEnter(const Node &, const Position &to) { return board[to.cell()] >= 0; }
  virtual int price(const Position &, const Position &to) { return board[to.cell()] * to.face[TOP]; }
  virtual int stateOf(const Position &at) { return at.cell() * TURNS + turnOf(at) - 1; }
  virtual int roundOf(int die) { return die / TURNS + 1; }
  virtual int priority(const Node &node) { return node.cost; }
  virtual void meetAgain(Node &, const Node &) {}
  virtual bool isGoal(const Node &node) { return node.at.cell() == target.cell() && fits(node.at, target); }
  virtual int before(const Node &node) { return node.parent; }

  // Returns the goal's state, or NONE. The first roll into a state is the best, as all cost the same.
  virtual int search() {
    while (heap.size > 0) {
      int state = heap.pop();
      if (isGoal(nodes[state])) return state;
      for (int roll = 0; roll < 4; roll++) {
        Node next;
        if (step(state, roll, next)) reach(next);
      }
    }
    return NONE;
  }

  virtual void print() {
    printf("%d\n", route[0].cost);
    for (int at = length - 1; at >= 0; at--) {
      printf("%d %d %d", route[at].cost, route[at].at.column, route[at].at.row);
      for (int value : route[at].at.face) printf(" %d", value);
      puts("");
    }
  }

  int run() {
    read();
    afterReading();
    Position first = start;
    listDice(first, 0, 0);
    for (round = 1; round <= DICE / TURNS; round++) {
      heap.size = 0;
      for (int die = 0; die < DICE; die++)
        if (roundOf(die) == round && mayStart(dice[die])) reach({dice[die], 0, 0, NONE, round});
      int goal = search();
      if (goal == NONE || (length > 0 && nodes[goal].cost >= route[0].cost)) continue;
      for (length = 0; goal != NONE; goal = before(nodes[goal])) {
        assert(length < STATES);
        route[length++] = nodes[goal];
      }
    }
    if (length == 0) puts("-1");
    else print();
    return 0;
  }

  bool step(int state, int roll, Node &next) {
    const Node &from = nodes[state];
    Position to = rolled(from.at, roll);
    if (!mayRoll(roll) || !mayEnter(from, to)) return false;
    next = {to, from.cost + price(from.at, to), from.rolls + 1, state, round};
    return true;
  }

  void reach(const Node &node) {
    int state = stateOf(node.at);
    if (nodes[state].round == round) return meetAgain(nodes[state], node);
    nodes[state] = node;
    heap.push(priority(node), state);
  }

  void listDice(Position &at, int face, int used) {
    if (face == 6) listTurns(at);
    for (int value = 1; face < 6 && value <= 6; value++) {
      at.face[face] = value;
      if (!(used >> value & 1)) listDice(at, face + 1, used | 1 << value);
    }
  }

  // Lists the turns of one die together.
  void listTurns(Position at) {
    if (turnOf(at) != 0) return;
    turnOf(at) = diceCount % TURNS + 1;
    at.column = start.column;
    at.row = start.row;
    dice[diceCount++] = at;
    for (int roll = 0; roll < 4; roll++) listTurns(rolled(at, roll));
  }

  void read() {
    for (int &value : board) value = -1;
    scanf("%d %d %d", &task, &columns, &rows);
    for (int row = 1; row <= rows; row++)
      for (int column = 1; column <= columns; column++) scanf("%d", &board[row * WIDTH + column]);
    readEnd(start);
    readEnd(target);
  }

  static Position rolled(const Position &from, int roll) {
    const auto [top, bottom, front, back, left, right] = from.face;
    const short column = from.column, row = from.row;
    if (roll == GO_FORWARD) return {column, short(row + 1), {back, front, top, bottom, left, right}};
    if (roll == GO_BACKWARD) return {column, short(row - 1), {front, back, bottom, top, left, right}};
    if (roll == GO_RIGHT) return {short(column + 1), row, {left, right, front, back, bottom, top}};
    return {short(column - 1), row, {right, left, front, back, top, bottom}};
  }

  static void readEnd(Position &end) {
    scanf("%hd %hd", &end.column, &end.row);
    for (short &value : end.face) scanf("%hd", &value);
  }

  static bool fits(const Position &at, const Position &end, int faces = 6) {
    for (int face = 0; face < faces; face++)
      if (end.face[face] != 0 && end.face[face] != at.face[face]) return false;
    return true;
  }

  // From 1 to TURNS, once the die is listed.
  static char &turnOf(const Position &at) {
    static char turns[1 << 15];
    return turns[at.face[0] << 12 | at.face[1] << 9 | at.face[2] << 6 | at.face[3] << 3 | at.face[4]];
  }
};
