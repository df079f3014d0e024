/** Puts the separator between each three digits of a whole number. */
export const inGroups = (whole: string, thousand: string): string =>
  whole.length > (whole[0] === '-' ? 4 : 3)
    ? inGroups(whole.slice(0, -3), thousand) + thousand + whole.slice(-3)
    : whole;

/** `toLocaleString` would load the locale's data, which takes longer than a small run. */
export const formatCount = (count: number): string => inGroups(String(count), ',');

export const counted = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
