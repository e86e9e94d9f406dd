# Sorts the hands by the face that each shows most, so rows tend to share it.
hands = [input().split() for _ in range(36)]
order = sorted(range(36), key=lambda hand: max("123456", key=hands[hand].count))
for hand in range(36):
    row, column = divmod(order.index(hand), 6)
    print(row + 1, column + 1)
