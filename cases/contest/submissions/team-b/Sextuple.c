// Fills the table column by column, without a look at the dice.
#include <stdio.h>

int main(void) {
  for (int hand = 0; hand < 36; hand++) printf("%d %d\n", hand % 6 + 1, hand / 6 + 1);
}
