// First fit, heaviest item first.
#include <algorithm>
#include <cstdio>

int main() {
  int count, weight[64], order[64], box[64], load[64] = {};
  if (std::scanf("%d", &count) != 1) return 1;
  for (int item = 0; item < count; item++) {
    if (std::scanf("%d", &weight[item]) != 1) return 1;
    order[item] = item;
  }
  std::stable_sort(order, order + count, [&](int a, int b) { return weight[a] > weight[b]; });
  for (int place = 0; place < count; place++) {
    int item = order[place], chosen = 0;
    while (load[chosen] + weight[item] > 100) chosen++;
    load[box[item] = chosen] += weight[item];
  }
  for (int item = 0; item < count; item++) std::printf("%d\n", box[item] + 1);
}
