# Relaxes (square, faces) from a queue until nothing improves.
from collections import deque

start, end, *numbers = input().split()
STEPS = {(0, 1): "420315", (0, -1): "241305", (1, 0): "015234", (-1, 0): "013452"}
first = (start, tuple(map(int, numbers)))
best = {first: (first[1][4], start)}
queue = deque([first])
while queue:
    square, faces = state = queue.popleft()
    cost, route = best[state]
    for (files, ranks), order in STEPS.items():
        to = chr(ord(square[0]) + files) + chr(ord(square[1]) + ranks)
        rolled = tuple(faces[int(face)] for face in order)
        known = best.get((to, rolled), (10**9,))[0]
        if "a" <= to[0] <= "h" and "1" <= to[1] <= "8" and cost + rolled[4] < known:
            best[to, rolled] = (cost + rolled[4], route + " " + to)
            queue.append((to, rolled))
print(*min(found for (square, _), found in best.items() if square == end))
