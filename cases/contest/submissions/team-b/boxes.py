# Next fit: opens a new box whenever the item does not fit the last one.
input()
box, load = 1, 0
for weight in map(int, input().split()):
    if load + weight > 100:
        box, load = box + 1, 0
    load += weight
    print(box)
