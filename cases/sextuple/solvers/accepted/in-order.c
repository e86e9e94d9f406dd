// Places the hands in input order: the least that a solver can do, and so a measure of the judge's overhead.
#include <stdio.h>

int main(void) {
  for (int hand = 0; hand < 36; hand++) {
    for (int die = 0, face; die < 6; die++) {
      if (scanf("%d", &face) != 1) return 1;
    }
    printf("%d %d\n", hand / 6 + 1, hand % 6 + 1);
  }
  return 0;
}
