// Counts rows and columns from 0.
#include <stdio.h>

int main(void) {
  for (int hand = 0; hand < 36; hand++) printf("%d %d\n", hand / 6, hand % 6);
  return 0;
}
