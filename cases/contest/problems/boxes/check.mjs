export default function check({ input, output }) {
  const weights = input.trim().split(/\s+/).slice(1).map(Number);
  const boxes = output.split(/\s+/).filter(Boolean);
  if (boxes.length !== weights.length || !boxes.every((box) => /^[1-9]\d*$/.test(box))) {
    return { verdict: 'WA', message: `expected ${weights.length} box numbers` };
  }
  const loads = new Map();
  boxes.forEach((box, item) => loads.set(box, (loads.get(box) ?? 0) + weights[item]));
  const overfull = [...loads].find(([, load]) => load > 100);
  if (overfull) return { verdict: 'WA', message: `box ${overfull[0]} holds ${overfull[1]}` };
  return { verdict: 'AC', score: loads.size };
}
