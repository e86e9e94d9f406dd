import { createRequire } from 'node:module';
import type Libsql from 'libsql';

const require = createRequire(import.meta.url);

/**
 * Loads libsql on first use. To tell glibc from musl its loader asks Node.js for a whole diagnostic
 * report, which takes longer than all the rest of opening a store, and then checks again with
 * detect-libc. So the first question gets an empty answer; if that picks the wrong binary, it is asked properly.
 */
export function loadDriver(): typeof Libsql {
  const { report } = process;
  const getReport = report.getReport;
  report.getReport = () => {
    report.getReport = getReport;
    return {};
  };
  try {
    return require('libsql');
  } catch {
    report.getReport = getReport;
    return require('libsql');
  } finally {
    report.getReport = getReport;
  }
}
