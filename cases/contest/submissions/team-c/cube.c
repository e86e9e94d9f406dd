// Does not compile.
int main(void) { return cheapest_route; }
