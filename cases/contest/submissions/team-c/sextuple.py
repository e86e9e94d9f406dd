# Crashes: there are only 36 hands to read.
hands = [input().split() for _ in range(37)]
