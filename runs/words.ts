export function grouped(number: number): string {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(number: number, one: string, many: string = `${one}s`): string {
  return `${grouped(number)} ${number === 1 ? one : many}`;
}

export function duration(seconds: number): string {
  if (seconds < 120) return `${Number(seconds.toFixed(1))} s`;
  return seconds < 7200 ? `${Number((seconds / 60).toFixed(1))} min` : `${Number((seconds / 3600).toFixed(1))} h`;
}

/** Rounded down, so that 100% means all. */
export function percent({ covered, total }: { covered: number; total: number }): string {
  if (total === 0) return '–';
  return covered === total ? '100%' : `${(Math.floor((covered * 1000) / total) / 10).toFixed(1)}%`;
}
