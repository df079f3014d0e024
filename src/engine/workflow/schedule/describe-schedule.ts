import { counted } from '../../model/counted';
import type { Schedule } from '../../model/schedule';
import { chosenDays } from './due-times';

const UNITS = { daily: 'day', weekly: 'week', monthly: 'month' };

const every = (count: number, unit: string): string => `every ${count === 1 ? unit : counted(count, unit)}`;

function repetition(schedule: Schedule): string {
  const { type, start, minutes, occurrence } = schedule;
  if (type === 'on-demand') return '';
  if (type === 'continuous') return 'continuously';
  if (type === 'once') return `once, at ${start}`;
  if (type === 'every') return `${every(minutes, 'minute')} from ${start}`;
  const { weekdays, daysOfMonth } = chosenDays(schedule);
  const which = type === 'monthly' && occurrence !== 'every' ? `the ${occurrence} ` : '';
  const days = [
    ...daysOfMonth.map((day) => `day ${day}`),
    ...weekdays.map((day) => which + day[0].toUpperCase() + day.slice(1)),
  ];
  const time = start.slice(11, 16) || '00:00';
  const when = minutes ? `${every(minutes, 'minute')} from ${time}` : `at ${time}`;
  return `${every(schedule.interval, UNITS[type])}${days.length ? ` on ${days.join(', ')}` : ''} ${when}`;
}

/** Such as `every 2 weeks on Monday at 06:30, until 2030-01-01`. */
export function describeSchedule(schedule: Schedule): string {
  const parts = [
    schedule.onOpen && 'when the app opens',
    repetition(schedule),
    schedule.endOn && `until ${schedule.endOn}`,
    schedule.endAfter && `for ${counted(schedule.endAfter, 'run')}`,
  ];
  return parts.filter(Boolean).join(', ') || 'on demand';
}
