import { truthCode } from '../../expression/compare';
import type { AggregateCall, Environment } from '../../expression/contract';
import type { Kept } from '../../expression/functions/accumulators';
import type { Program } from '../../expression/program';
import { isNullCode, spanOperands, spanValue, withSpan } from '../../expression/span-code';
import type { Span, Value } from '../../expression/value';
import { TextBuffer } from '../../expression/values/text-buffer';
import type { Port } from '../../model/port';
import type { Values } from '../contract';
import { KeptText } from './kept-text';

/** One call of an aggregate function, and the port that holds it. */
export interface Total {
  port: Port;
  call: AggregateCall;
}

const inputName = (index: number): string => `.input${index}`;

/** Only MIN, MAX, FIRST and LAST give text. */
const keepsText = ({ kind }: AggregateCall): boolean => kind === 'string';

function inputOf(program: Program, call: AggregateCall, environment: () => Environment): Value {
  const { argument, filter } = call;
  const slots = (keepsText(call) ? [program.bind(new TextBuffer(0)), '-1', '-1'] : ['null']).map((none) =>
    program.local(none),
  );
  const passes = filter ? truthCode(program, filter.generate(environment())) : 'true';
  program.block(`if (${passes})`, () => {
    const value = argument.generate(environment());
    const parts = keepsText(call) ? spanOperands(withSpan(program, value).span) : [value.code];
    for (const [at, slot] of slots.entries()) program.line(`${slot} = ${parts[at]};`);
  });
  return keepsText(call) ? textIn(program, slots) : { kind: argument.kind, code: slots[0] };
}

const textIn = (program: Program, [buffer, start, end]: string[]): Value => spanValue(program, { buffer, start, end });

/** Works out what a row gives to each total. They all come first, so that a row that fails adds to none. */
export const inputsOf = (program: Program, totals: Total[], environmentOf: (port: Port) => Environment): Values =>
  new Map(totals.map(({ port, call }, index) => [inputName(index), inputOf(program, call, () => environmentOf(port))]));

function accumulatorOf(call: AggregateCall): object {
  const general = call.createAccumulator();
  return keepsText(call) ? new KeptText((general as Kept).rule) : general;
}

/** An accumulator for each total, and the code that feeds and reads them. */
export class Totals {
  private readonly accumulators: Map<AggregateCall, string>;

  constructor(
    private readonly program: Program,
    totals: Total[],
  ) {
    this.accumulators = new Map(totals.map(({ call }) => [call, program.bind(accumulatorOf(call))]));
  }

  each(method: 'open' | 'clear'): void {
    for (const accumulator of this.accumulators.values()) this.program.line(`${accumulator}.${method}();`);
  }

  add(group: string, inputs: Values, sign: string): void {
    [...this.accumulators].forEach(([call, accumulator], index) => {
      const input = inputs.get(inputName(index)) as Value;
      const operands = keepsText(call) ? spanOperands(input.span as Span) : [input.code];
      this.program.line(`if (!${isNullCode(input)}) ${accumulator}.add(${group}, ${operands.join(', ')}, ${sign});`);
    });
  }

  result(call: AggregateCall, group: string): string {
    return `${this.accumulators.get(call)}.result(${group})`;
  }
}

/** An environment in which each aggregate function has the value of some code. */
export function withResults(environment: Environment, resultOf: (call: AggregateCall) => string): Environment {
  return {
    ...environment,
    aggregate(call) {
      const { program } = environment;
      const code = program.local(resultOf(call));
      if (keepsText(call))
        return textIn(
          program,
          ['buffer', 'start', 'end'].map((part) => program.local(`${code}.${part}`)),
        );
      environment.settle(code);
      return { kind: call.kind, code };
    },
  };
}
