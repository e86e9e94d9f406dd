# Dijkstra's search over (square, all six numbers).
import heapq
import sys


def rolls(near, far, top, right, bottom, left):
    yield 0, 1, (bottom, top, near, right, far, left)
    yield 0, -1, (top, bottom, far, right, near, left)
    yield 1, 0, (near, far, left, top, right, bottom)
    yield -1, 0, (near, far, right, bottom, left, top)


def solve(start, end, numbers):
    queue = [(numbers[4], [start], numbers)]
    done = set()
    while True:
        cost, route, faces = heapq.heappop(queue)
        square = route[-1]
        if square == end:
            return cost, route
        if (square, faces) in done:
            continue
        done.add((square, faces))
        for files, ranks, rolled in rolls(*faces):
            file, rank = chr(ord(square[0]) + files), chr(ord(square[1]) + ranks)
            if "a" <= file <= "h" and "1" <= rank <= "8":
                heapq.heappush(queue, (cost + rolled[4], route + [file + rank], rolled))


start, end, *numbers = sys.stdin.read().split()
cost, route = solve(start, end, tuple(map(int, numbers)))
print(cost, *route)
