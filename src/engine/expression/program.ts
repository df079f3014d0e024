/**
 * Builds one piece of JavaScript. Nothing that a user wrote may be passed as code: it goes through `bind`.
 *
 * Locals are declared with `var`, so that a value made inside a block can be read after it.
 */
export class Program {
  private readonly bound = new Map<unknown, string>();
  private readonly declarations: string[] = [];
  private lines: string[] = this.declarations;
  private depth = 0;
  private names = 0;
  /** What it does with a row may depend on the rows before. */
  remembers = false;
  /** The characters in its longest function. */
  longest = 0;

  /** A fresh identifier. The hint is ours, never a user's. */
  name(hint: string): string {
    return `${hint}${this.names++}`;
  }

  /** The name by which the code reaches a constant, an object or a function. */
  bind(value: unknown): string {
    if (value === null) return 'null';
    if (typeof value === 'number' && Number.isSafeInteger(value)) return value < 0 ? `(${value})` : `${value}`;
    let name = this.bound.get(value);
    if (!name) {
      name = this.name(typeof value === 'function' ? `${value.name.replace(/\W/g, '')}_` : 'k');
      this.bound.set(value, name);
    }
    return name;
  }

  binds(value: unknown): boolean {
    return this.bound.has(value);
  }

  /** The code of a call to a bound function. */
  call(target: (...parameters: never[]) => unknown, ...operands: string[]): string {
    return `${this.bind(target)}(${operands.join(', ')})`;
  }

  line(code: string): void {
    this.lines.push('  '.repeat(this.depth) + code);
  }

  /** A variable of the current function, set each time that this point is reached. */
  local(initial: string, hint = 'v'): string {
    const name = this.name(hint);
    this.line(`var ${name} = ${initial};`);
    return name;
  }

  /** A variable that lasts from row to row. */
  state(initial: string): string {
    this.remembers = true;
    const name = this.name('state');
    this.declarations.push(`let ${name} = ${initial};`);
    return name;
  }

  block<T>(head: string, body: () => T): T {
    this.line(`${head} {`);
    this.depth++;
    const result = body();
    this.depth--;
    this.line('}');
    return result;
  }

  /** A block that its body can leave, with the statement that it is given. */
  escapable<T>(body: (leave: string) => T): T {
    const label = this.name('block');
    return this.block(`${label}:`, () => body(`break ${label};`));
  }

  /** Declares a function beside the one being written, and gives its name. */
  define(hint: string, parameters: string[], body: () => void): string {
    const name = this.name(hint);
    const { lines, depth } = this;
    this.lines = [];
    this.depth = 0;
    this.block(`const ${name} = (${parameters.join(', ')}) =>`, body);
    // Within nested loops, V8 takes a bound value for a constant only if a local has held it since before them.
    const words = new Set(this.lines.join(' ').match(/\w+/g));
    const held = [...this.bound.values()].filter((each) => words.has(each));
    if (held.length) this.lines[0] += ` var ${held.map((each) => `${each} = $${each}`).join(', ')};`;
    const code = this.lines.join('\n');
    this.declarations.push(code);
    this.longest = Math.max(this.longest, code.length);
    this.lines = lines;
    this.depth = depth;
    return name;
  }

  source(result: string): string {
    const constants = [...this.bound.values()].map(
      (name, index) => `const ${name} = bound[${index}], $${name} = ${name};`,
    );
    return ["'use strict';", ...constants, ...this.declarations, `return ${result};`].join('\n');
  }

  /** Runs the declarations, and gives the value of `result`. */
  build<T>(result: string): T {
    return new Function('bound', this.source(result))([...this.bound.keys()]) as T;
  }
}
