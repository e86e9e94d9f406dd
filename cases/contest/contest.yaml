title: Example round
# A real contest keeps its salt secret until the end.
salt: example-salt-known-to-everyone
problems:
  cube: { points: 100, scoring: cases, seeds: 0-9 }
  sextuple: { points: 100, scoring: scaled, seeds: 0-9 }
  boxes: { path: problems/boxes, points: 50, scoring: relative, seeds: 0-9, timeLimit: 300ms }
