import { addWholes, canonicalBigint, type Whole } from '../expression/values/decimal';
import { byName } from '../model/repository';
import type { Checker, Definition, NodeOf, SequenceSettings, Values } from './contract';

function wholeNumber(text: string, label: string, check: Checker): bigint {
  if (/^\s*-?\d{1,19}\s*$/.test(text) && BigInt.asIntN(64, BigInt(text)) === BigInt(text)) return BigInt(text);
  check.error('invalid-property', `${label} must be a whole number of at most 64 bits, and is "${text}".`);
  return 1n;
}

export function sequenceSettings({ properties }: NodeOf<'sequence'>, check: Checker): SequenceSettings {
  return {
    first: wholeNumber(properties.currentValue, 'Current Value', check),
    increment: wholeNumber(properties.incrementBy, 'Increment By', check),
    start: wholeNumber(properties.startValue, 'Start Value', check),
    end: wholeNumber(properties.endValue, 'End Value', check),
    cycle: properties.cycle,
    block: properties.cachedValues,
    saved: !properties.reset,
  };
}

export const sequence: Definition<'sequence'> = (node, check) => {
  const { ports } = node;
  const settings = sequenceSettings(node, check);
  if (settings.increment < 1n) check.error('invalid-property', 'Increment By must be 1 or more.');
  const [next, current] = ['NEXTVAL', 'CURRVAL'].map((name) => byName(ports, name));
  for (const port of ports) {
    if (port !== next && port !== current)
      check.error('invalid-port', 'a sequence has only NEXTVAL and CURRVAL.', port);
  }
  const increment = canonicalBigint(settings.increment);
  const following = (value: Whole): Whole => addWholes(value, increment);

  return {
    role: 'generator',
    compile(build) {
      const { program } = build;
      const counter = build.sequence('', settings);
      const drawNext = (): string => program.local(`${program.bind(counter)}.next()`);
      return {
        call: () => ({ kind: 'bigint', code: drawNext() }),
        draw(wanted) {
          const values: Values = new Map();
          const advances = next && check.isUsed(next);
          const drawn = advances && wanted.includes(next) ? drawNext() : undefined;
          if (next && drawn) values.set(next.name, { kind: 'bigint', code: drawn });
          if (current && wanted.includes(current)) {
            const code = drawn ? program.call(following, drawn) : `${program.bind(counter)}.peek()`;
            values.set(current.name, { kind: 'bigint', code: program.local(code) });
          }
          return values;
        },
      };
    },
  };
};
