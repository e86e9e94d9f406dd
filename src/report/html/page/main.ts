import { ELEMENT_IDS, type ReportData } from '../data.ts';

const report = JSON.parse(document.getElementById(ELEMENT_IDS.report)?.textContent ?? '') as ReportData;
const lines = report.runs.map(
  ({ name, accepted, total, score }) => `${name}: ${accepted} of ${total}, ${score}`,
);
document.body.appendChild(document.createElement('pre')).textContent = [report.title, ...lines].join('\n');
