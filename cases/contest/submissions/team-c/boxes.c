// A box for each item, but never ends if the first weighs more than 60.
#include <stdio.h>

int main(void) {
  int count, first;
  if (scanf("%d %d", &count, &first) != 2) return 1;
  for (volatile int stuck = first > 60; stuck;) continue;
  for (int item = 1; item <= count; item++) printf("%d\n", item);
}
